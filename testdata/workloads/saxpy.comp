#version 450
// y = a * x + y: bound by memory.
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) buffer Y { float y[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < y.length())
        y[i] = 2.5 * x[i] + y[i];
}
