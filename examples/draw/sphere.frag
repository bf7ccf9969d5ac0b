#version 450
// A mirror ball over a tiled floor, under clouds. Each pixel traces one ray, and its reflection.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

const vec3 sun = vec3(-0.48, 0.6, -0.64), ball = vec3(0.0, 1.0, 0.0);

float random(ivec2 p) {
    uint h = uint(p.x) * 0x9e3779b1u ^ uint(p.y) * 0x85ebca6bu;
    return float((h ^ h >> 15) * 0x2c1b3c6du >> 8) / 16777216.0;
}

float noise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(random(cell), random(cell + ivec2(1, 0)), f.x),
               mix(random(cell + ivec2(0, 1)), random(cell + 1), f.x), f.y);
}

vec3 sky(vec3 ray) {
    vec2 p = 2.0 * ray.xz / (abs(ray.y) + 0.25);
    float clouds = 0.0;
    for (float size = 1.0; size < 32.0; size *= 2.0) clouds += noise(p * size) / size;
    vec3 clear = mix(vec3(0.1, 0.3, 0.8), vec3(1.0, 0.8, 0.6), exp(-5.0 * abs(ray.y)));
    return mix(clear, vec3(1.0), smoothstep(0.9, 1.5, clouds) * clamp(6.0 * ray.y, 0.0, 1.0));
}

// How far outside the ball a ray passes, squared, less 1.
float miss(vec3 from, vec3 ray) {
    vec3 across = cross(ball - from, ray);
    return dot(across, across) - 1.0;
}

vec3 scene(vec3 from, vec3 ray) {
    float far = from.y / max(-ray.y, 0.001);
    vec3 ground = from + far * ray;
    // Derivatives blur the tiles by the size of a pixel.
    vec2 wave = clamp(sin(3.0 * ground.xz) / (3.0 * fwidth(ground.xz) + 0.001), -1.0, 1.0);
    vec3 tiles = mix(vec3(0.5, 0.08, 0.05), vec3(0.9, 0.85, 0.7), 0.5 + 0.5 * wave.x * wave.y);
    float light = 0.3 + 0.7 * smoothstep(-0.3, 0.3, miss(ground, sun) + max(dot(ground - ball, sun), 0.0));
    return mix(sky(ray), tiles * light, exp(-0.06 * far));
}

void main() {
    vec3 eye = vec3(0.0, 1.3, -3.6), ray = normalize(vec3((uv - 0.5) * vec2(1.6, -0.9) - vec2(0.0, 0.1), 1.0));
    float outside = miss(eye, ray);
    vec3 hit = eye + ray * (dot(ball - eye, ray) - sqrt(max(-outside, 0.0)));
    vec3 mirrored = 0.8 * scene(hit, reflect(ray, normalize(hit - ball)));
    vec3 seen = mix(mirrored, scene(eye, ray), clamp(outside / (fwidth(outside) + 1e-6) + 1.0, 0.0, 1.0));
    color = vec4(pow(seen, vec3(1.0 / 2.2)), 1.0);
}
