#version 450
// The sum of each workgroup's values, as a tree: little work between many barriers.
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Values { float value[]; };
layout(binding = 1) writeonly buffer Sums { float sum[]; };
shared float partial[256];

void main() {
    uint own = gl_LocalInvocationIndex;
    partial[own] = value[gl_GlobalInvocationID.x];
    barrier();
    for (uint reach = 128; reach > 0; reach >>= 1) {
        if (own < reach)
            partial[own] += partial[own + reach];
        barrier();
    }
    if (own == 0)
        sum[gl_WorkGroupID.x] = partial[0];
}
