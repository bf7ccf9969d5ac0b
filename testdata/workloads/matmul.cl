// The square of a matrix, in tiles of local memory, with two barriers for each.
#define TILE 16

kernel void matmul(global float *result, global const float *matrix, uint side) {
  local float left[TILE][TILE], right[TILE][TILE];
  size_t tile_x = get_local_id(0), tile_y = get_local_id(1), x = get_global_id(0), y = get_global_id(1);
  float total = 0;
  for (uint start = 0; start < side; start += TILE) {
    left[tile_y][tile_x] = matrix[y * side + start + tile_x];
    right[tile_y][tile_x] = matrix[(start + tile_y) * side + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++) total += left[tile_y][k] * right[k][tile_x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  result[y * side + x] = total;
}
