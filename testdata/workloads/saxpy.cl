// One product and one sum for each element, so memory sets the pace.
kernel void saxpy(global float *result, global const float *values, float factor) {
  size_t item = get_global_id(0);
  result[item] += factor * values[item];
}
