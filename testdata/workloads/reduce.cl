// The sum of each group's values, by halving. Its local memory is an argument.
kernel void reduce(global float *result, global const float *values, local float *partial) {
  size_t place = get_local_id(0);
  partial[place] = values[get_global_id(0)];
  for (size_t width = get_local_size(0) / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (place < width) partial[place] += partial[place + width];
  }
  if (place == 0) result[get_group_id(0)] = partial[0];
}
