// Red dust in patches, and a road that runs round through both poles.
shader_type spatial;
render_mode specular_disabled;

uniform sampler2D grain : filter_linear_mipmap, repeat_enable;
uniform vec3 dust : source_color = vec3(0.8, 0.5, 0.32);
uniform vec3 rock : source_color = vec3(0.56, 0.3, 0.25);
uniform vec3 asphalt : source_color = vec3(0.29, 0.3, 0.32);
uniform vec3 paint : source_color = vec3(0.92, 0.91, 0.86);

varying vec3 place;

void vertex() {
	place = VERTEX;
}

float within(float offset, float half_width) {
	return clamp((half_width - abs(offset)) / (fwidth(offset) + 0.0001) + 0.5, 0.0, 1.0);
}

void fragment() {
	float rough = texture(grain, place.xy * 0.012).r + texture(grain, place.zy * 0.012).r
			+ texture(grain, place.xz * 0.012).r;
	vec3 colour = mix(rock, dust, smoothstep(2.62, 2.76, rough));
	colour = mix(colour, paint, within(place.x, 4.2));
	colour = mix(colour, asphalt * rough / 2.7, within(place.x, 4.0));
	float dash = step(0.3, sin(atan(place.y, place.z) * 48.0));
	ALBEDO = mix(colour, paint, within(place.x, 0.08) * dash);
	ROUGHNESS = 1.0;
}
