kernel void share(global float *values, float whole) {
  size_t i = get_global_id(0);
  values[i] *= whole / work_group_reduce_add(values[i]);
}
