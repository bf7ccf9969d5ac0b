#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
// Prefix sums within each workgroup: a scan per subgroup, then the totals of those before it.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Values { float value[]; };
layout(binding = 1) writeonly buffer Sums { float sum[]; };
shared float total[64];

void main() {
    float prefix = subgroupInclusiveAdd(value[gl_GlobalInvocationID.x]);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1)
        total[gl_SubgroupID] = prefix;
    barrier();
    float before = 0.0;
    for (uint i = gl_SubgroupInvocationID; i < gl_SubgroupID; i += gl_SubgroupSize)
        before += total[i];
    sum[gl_GlobalInvocationID.x] = prefix + subgroupAdd(before);
}
