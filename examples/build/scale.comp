#version 450
layout(local_size_x = 64) in;
layout(constant_id = 0) const float factor = 2.0;
layout(set = 0, binding = 0) buffer Data { float values[]; } data;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < data.values.length()) {
        data.values[i] *= factor;
    }
}
