#version 450
// One trilinear sample, with diffuse and specular light.
layout(location = 0) in vec3 viewPosition;
layout(location = 1) in vec3 viewNormal;
layout(location = 2) in vec2 texturePosition;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D surface;

void main() {
    vec3 normal = normalize(viewNormal), light = normalize(vec3(-2.0, -4.0, 1.0) - viewPosition);
    float shine = pow(max(dot(normal, normalize(light - normalize(viewPosition))), 0.0), 32.0);
    color = vec4(texture(surface, texturePosition).rgb * (0.2 + 0.8 * max(dot(normal, light), 0.0)) + 0.5 * shine, 1.0);
}
