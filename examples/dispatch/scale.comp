#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Values { float values[]; };
layout(push_constant) uniform Push { float factor; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    float scaled = values[i] * factor;
    values[i] = scaled;
}
