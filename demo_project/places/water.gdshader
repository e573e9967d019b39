// Flat water with drifting ripples, which show how fast a boat goes.
shader_type spatial;
render_mode cull_disabled;

uniform sampler2D grain : filter_linear_mipmap, repeat_enable;
uniform vec3 colour : source_color = vec3(0.13, 0.42, 0.56);
uniform vec3 glint : source_color = vec3(0.4, 0.66, 0.76);

void fragment() {
	float one = texture(grain, UV * vec2(22.0, 12.0) + TIME * 0.012).r;
	float other = texture(grain, UV * vec2(15.0, 31.0) - TIME * 0.017).r;
	ALBEDO = mix(colour, glint, smoothstep(1.8, 1.96, one + other));
	ALPHA = 0.72;
	ROUGHNESS = 0.35;
	SPECULAR = 0.25;
}
