/* The entry points of a shader lowered with `spv2ir --target cpu`. See docs/cpu.md. */
#ifndef SPV2IR_H
#define SPV2IR_H
#include <stdint.h>
#ifdef __cplusplus
extern "C" {
#endif

struct spv2ir_buffer {
  uint32_t set, binding; /* neighbours with the same pair are the elements of an array */
  void *data;            /* aligned to 16 bytes */
  uint64_t size;         /* in bytes */
};

/* The numbers of formats, filters and modes are Vulkan's. See docs/images.md. */
struct spv2ir_image {
  uint32_t set, binding;         /* as for a buffer */
  void *data;                    /* aligned to 16 bytes; each level by layer, slice and row, with no padding */
  uint32_t format;               /* VkFormat */
  uint32_t width, height, depth; /* of level 0; 1 along an axis that it lacks */
  uint32_t layers;               /* counting each face of a cube */
  uint32_t levels;               /* 1 to 16 */
  uint32_t level_offsets[16];    /* in bytes from data; the first is 0 */
};

struct spv2ir_sampler {
  uint32_t set, binding;                        /* as for a buffer; an image of the same pair combines with it */
  uint32_t mag_filter, min_filter, mipmap_mode; /* VkFilter, VkSamplerMipmapMode */
  uint32_t address_modes[3];                    /* VkSamplerAddressMode */
  uint32_t border_color;                        /* VkBorderColor, 0 to 5 */
  uint32_t compare_op;                          /* VkCompareOp */
  uint32_t unnormalized;
  float lod_bias, min_lod, max_lod;
};

struct spv2ir_job {
  const struct spv2ir_buffer *buffers;
  uint32_t buffer_count;
  uint32_t groups[3]; /* of the whole dispatch */
  const void *push;   /* aligned to 16 bytes */
  uint64_t push_size;

  /* Only a kernel reads these. Its parameter N is the buffer of set 0 and binding N: the memory that a pointer
   * leads to, or the bytes of a value. Of a pointer to local memory, only the size counts. Other memory is aligned
   * as the kernel's types need, which is 128 bytes at most. See docs/opencl.md. */
  uint32_t dimensions;    /* 1 to 3 */
  uint32_t group_size[3]; /* 1 in a dimension that is not launched */
  uint64_t global_offset[3];

  /* Only a shader that has images or samplers reads these. */
  const struct spv2ir_image *images;
  uint32_t image_count;
  const struct spv2ir_sampler *samplers;
  uint32_t sampler_count;
};

/* The results of an entry point. */
enum {
  SPV2IR_DONE,          /* the range has run */
  SPV2IR_UNBOUND,       /* a resource is missing, or does not suit; nothing has run */
  SPV2IR_OUT_OF_BOUNDS, /* an access was refused; what ran before it has had its effect */
  SPV2IR_TOO_LARGE      /* a buffer passes the limit, or memory could not be allocated; nothing has run */
};

/* The bytes that a message may take, with its final zero. */
enum { SPV2IR_ERROR_SIZE = 512 };

/* Runs `count` workgroups from number `first`, where x counts fastest. Threads may run different
 * ranges of one job at once. Any result but SPV2IR_DONE comes with a message in `error`. */
int spv2ir_dispatch(const struct spv2ir_job *job, uint64_t first, uint64_t count, char error[SPV2IR_ERROR_SIZE]);

/* Vertex and fragment shaders take a job for its resources, and ignore its groups. See docs/draw.md. */

/* A vertex's outputs are a record of 32-bit words. These say where each starts; a location has four. */
enum { SPV2IR_POSITION = 0, SPV2IR_CLIP_DISTANCES = 8, SPV2IR_CULL_DISTANCES = 16, SPV2IR_LOCATIONS = 24 };

struct spv2ir_attribute {
  const void *data; /* NULL if the location has none */
  uint32_t format;  /* VkFormat */
  uint32_t stride;  /* in bytes */
  uint32_t count;   /* of elements */
  uint32_t per_instance;
};

struct spv2ir_vertices {
  const struct spv2ir_attribute *attributes; /* by location */
  uint32_t attribute_count;
  uint32_t instance;
  uint32_t first, count;   /* vertex i has the VertexIndex first + i, */
  const uint32_t *indices; /* or indices[first + i] unless this is NULL */
  float *records;          /* one for each vertex; what the shader has no output for is left as it is */
  uint32_t record_words;
};

int spv2ir_shade_vertices(const struct spv2ir_job *job, const struct spv2ir_vertices *work, char error[SPV2IR_ERROR_SIZE]);

/* A plane is a value at the triangle's origin, and how it grows with each pixel in x and in y. */
struct spv2ir_triangle {
  const float *records[3]; /* the first gives the flat inputs */
  float origin[2];
  float weights[3][3]; /* for each vertex, the plane of its barycentric weight divided by w */
  float depth[3];      /* a plane */
  uint32_t front_facing, primitive;
};

/* 4 x 4 pixels. Bit 4 * row + column of the coverage says that the triangle covers that pixel. */
struct spv2ir_block {
  const struct spv2ir_triangle *triangle;
  uint16_t x, y; /* of the top left pixel; even */
  uint32_t coverage;
};

struct spv2ir_fragments {
  const struct spv2ir_block *blocks; /* they are shaded in this order */
  uint32_t block_count;
  uint32_t record_words;
  const struct spv2ir_image *colors; /* by location; one whose data is NULL is left out */
  uint32_t color_count;
  const struct spv2ir_image *depth; /* VK_FORMAT_D32_SFLOAT, or NULL for no depth test */
};

/* Threads may shade at once, if no pixel is in the blocks of two. */
int spv2ir_shade_fragments(const struct spv2ir_job *job, const struct spv2ir_fragments *work, char error[SPV2IR_ERROR_SIZE]);

/* Gets the text of each DebugPrintf or printf, on the thread that runs the invocation. `workgroup` counts as `first`
 * does, and `index` is the LocalInvocationIndex. A vertex gives its instance and its index, and a fragment 2^32 plus
 * its row, and its column. It returns 0, or anything else to make printf fail.
 * A shader that prints comes with a weak definition, which writes to stdout. Define your own to take its place. */
int spv2ir_print(uint64_t workgroup, uint64_t index, const char *text);

#ifdef __cplusplus
}
#endif
#endif
