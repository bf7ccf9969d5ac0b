#version 450
// Escape times: a loop that neighbouring invocations leave at different times.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1) writeonly buffer Image { float steps[]; };

void main() {
    uvec2 size = gl_NumWorkGroups.xy * gl_WorkGroupSize.xy;
    precise vec2 c = vec2(gl_GlobalInvocationID.xy) / vec2(size) * 2.5 - vec2(2.0, 1.25);
    precise vec2 z = vec2(0.0);
    uint n = 0;
    while (n < 256 && z.x * z.x + z.y * z.y <= 4.0) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        n++;
    }
    steps[gl_GlobalInvocationID.y * size.x + gl_GlobalInvocationID.x] = float(n);
}
