#version 450
// Squares a matrix, a tile at a time: barriers inside a loop.
const uint tile = 16;
layout(local_size_x = tile, local_size_y = tile) in;
layout(binding = 0) readonly buffer Matrix { float m[]; };
layout(binding = 1) writeonly buffer Product { float product[]; };
shared float left[tile][tile], right[tile][tile];

void main() {
    uint n = gl_NumWorkGroups.x * tile;
    uvec2 at = gl_GlobalInvocationID.xy, own = gl_LocalInvocationID.xy;
    float sum = 0.0;
    for (uint t = 0; t < n; t += tile) {
        left[own.y][own.x] = m[at.y * n + t + own.x];
        right[own.y][own.x] = m[(t + own.y) * n + at.x];
        barrier();
        for (uint k = 0; k < tile; k++)
            sum += left[own.y][k] * right[k][own.x];
        barrier();
    }
    product[at.y * n + at.x] = sum;
}
