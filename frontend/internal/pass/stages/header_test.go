package stages

import (
	"testing"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

func TestTheNumbersAreThoseOfTheHeader(t *testing.T) {
	testtool.HoldToHeader(t, map[string]int{
		"SPV2IR_POSITION": recordPosition, "SPV2IR_CLIP_DISTANCES": recordClipDistances,
		"SPV2IR_CULL_DISTANCES": recordCullDistances, "SPV2IR_LOCATIONS": recordLocations,

		"spv2ir_attribute.data": AttributeData, "spv2ir_attribute.format": AttributeFormat, "spv2ir_attribute.stride": AttributeStride,
		"spv2ir_attribute.count": AttributeCount, "spv2ir_attribute.per_instance": attributePerInstance,
		"spv2ir_attribute": AttributeBytes,

		"spv2ir_vertices.attributes": VerticesAttributes, "spv2ir_vertices.attribute_count": VerticesAttributeCount,
		"spv2ir_vertices.instance": verticesInstance, "spv2ir_vertices.first": verticesFirst, "spv2ir_vertices.count": VerticesCount,
		"spv2ir_vertices.indices": verticesIndices, "spv2ir_vertices.records": verticesRecords,
		"spv2ir_vertices.record_words": VerticesRecordWords,

		"spv2ir_triangle.records": triangleRecords, "spv2ir_triangle.origin": triangleOrigin, "spv2ir_triangle.weights": triangleWeights,
		"spv2ir_triangle.depth": triangleDepth, "spv2ir_triangle.front_facing": triangleFrontFacing,
		"spv2ir_triangle.primitive": trianglePrimitive,

		"spv2ir_block.triangle": blockTriangle, "spv2ir_block.x": blockPosition, "spv2ir_block.coverage": blockCoverage,
		"spv2ir_block": blockBytes,

		"spv2ir_fragments.blocks": fragmentsBlocks, "spv2ir_fragments.block_count": FragmentsBlockCount,
		"spv2ir_fragments.record_words": FragmentsRecordWords, "spv2ir_fragments.colors": FragmentsColors,
		"spv2ir_fragments.color_count": FragmentsColorCount, "spv2ir_fragments.depth": FragmentsDepth,
	})
}
