// A loop that neighbouring work-items leave at different times.
kernel void mandelbrot(global float *result) {
  size_t x = get_global_id(0), y = get_global_id(1), side = get_global_size(0);
  float scale = 3.0f / side, start_re = x * scale - 2, start_im = y * scale - 1.5f;
  float re = 0, im = 0;
  uint steps = 0;
  while (steps < 256 && re * re + im * im < 4) {
    float next_re = re * re - im * im + start_re;
    im = 2 * re * im + start_im;
    re = next_re;
    steps++;
  }
  result[y * side + x] = steps;
}
