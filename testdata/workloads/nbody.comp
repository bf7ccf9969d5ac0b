#version 450
// The pull of every body on each: a loop over addresses that all invocations share.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Bodies { vec4 body[]; };
layout(binding = 1) writeonly buffer Pulls { vec4 pull[]; };

void main() {
    uint count = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    vec3 here = body[gl_GlobalInvocationID.x].xyz, sum = vec3(0.0);
    for (uint j = 0; j < count; j++) {
        vec4 other = body[j];
        vec3 d = other.xyz - here;
        float r = inversesqrt(dot(d, d) + 0.01);
        sum += d * (other.w * r * r * r);
    }
    pull[gl_GlobalInvocationID.x] = vec4(sum, 0.0);
}
