#version 450
// Places each instance of a mesh in a grid of 4 by 3, turned by its own angle.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec3 viewPosition;
layout(location = 1) out vec3 viewNormal;
layout(location = 2) out vec2 texturePosition;

void main() {
    float angle = 0.4 + 0.2 * float(gl_InstanceIndex), c = cos(angle), s = sin(angle);
    mat3 turn = mat3(1.0, 0.0, 0.0, 0.0, c, s, 0.0, -s, c);
    vec2 cell = vec2(gl_InstanceIndex % 4, gl_InstanceIndex / 4) - vec2(1.5, 1.0);
    viewPosition = turn * position + vec3(cell * vec2(2.4, 1.7), 6.0);
    viewNormal = turn * normal;
    texturePosition = uv;
    gl_Position = vec4(viewPosition.xy * vec2(1.125, 2.0), viewPosition.z - 1.0, viewPosition.z);
}
