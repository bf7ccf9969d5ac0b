package cpu

// These are the layouts and the numbers of include/spv2ir.h. A test holds them to that file.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/ir"
)

// EntryName is the symbol of the C entry point.
const EntryName = "spv2ir_dispatch"

// struct spv2ir_buffer
const (
	bufferSet     = 0
	bufferBinding = 4
	bufferData    = 8
	bufferSize    = 16
	bufferBytes   = 24
)

// struct spv2ir_job
const (
	jobBuffers      = 0
	jobBufferCount  = 8
	jobGroups       = 12
	jobPush         = 24
	jobPushSize     = 32
	jobDimensions   = 40
	jobGroupSize    = 44
	jobGlobalOffset = 56
	jobImages       = 80
	jobImageCount   = 88
	jobSamplers     = 96
	jobSamplerCount = 104
)

// The results.
const (
	statusDone = iota
	statusUnbound
	statusOutOfBounds
	statusTooLarge
)

const errorBytes = 512

// jobTable is a run of the job's buffers.
var jobTable = pass.Table{
	Address: func(b emit.Builder, table, _, i ir.Value) ir.Value {
		return b.At(b.Element(table, i, bufferBytes), bufferData)
	},
	Size: func(b emit.Builder, table, _, i ir.Value) ir.Value {
		return b.At(b.Element(table, i, bufferBytes), bufferSize)
	},
}
