#version 450
// A blur of nine bilinear samples, from an image that is turned a little: each sample is four scattered texels.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba8) writeonly uniform image2D result;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec2 texel = 1.0 / vec2(imageSize(result));
    vec2 center = mat2(0.96, 0.28, -0.28, 0.96) * ((vec2(at) + 0.5) * texel - 0.5) + 0.5;
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += textureLod(source, center + 1.5 * vec2(x, y) * texel, 0.0) * float((2 - abs(x)) * (2 - abs(y)));
    imageStore(result, at, sum / 16.0);
}
