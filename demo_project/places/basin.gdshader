// The lake's bed: grass, then a beach, then darker with depth. UV.x is metres inside the rim.
shader_type spatial;
render_mode specular_disabled;

uniform sampler2D grain : source_color, filter_linear_mipmap, repeat_enable;
uniform vec3 grass : source_color = vec3(0.435, 0.561, 0.298);
uniform vec3 sand : source_color = vec3(0.78, 0.7, 0.5);
uniform vec3 deep : source_color = vec3(0.05, 0.2, 0.3);

varying vec2 ground;

void vertex() {
	ground = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec3 colour = mix(grass, sand, smoothstep(-1.0, 1.0, UV.x));
	colour = mix(colour, deep, smoothstep(8.0, 24.0, UV.x));
	ALBEDO = colour * texture(grain, ground * 0.03).r;
	ROUGHNESS = 1.0;
}
