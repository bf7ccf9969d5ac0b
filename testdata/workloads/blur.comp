#version 450
// A 5 by 5 box filter with clamped edges: short loops full of loads.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) readonly buffer Source { float source[]; };
layout(binding = 1) writeonly buffer Result { float result[]; };

void main() {
    ivec2 size = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy), at = ivec2(gl_GlobalInvocationID.xy);
    float sum = 0.0;
    for (int y = -2; y <= 2; y++)
        for (int x = -2; x <= 2; x++) {
            ivec2 p = clamp(at + ivec2(x, y), ivec2(0), size - 1);
            sum += source[p.y * size.x + p.x];
        }
    result[at.y * size.x + at.x] = sum / 25.0;
}
