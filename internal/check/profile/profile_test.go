// Profiles are merged as the manual says, and a bad file gets a message that names the place.

package profile

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
)

func family(t testing.TB) File {
	data, err := os.ReadFile("testdata/family.json")
	require.NoError(t, err)
	return File{"family.json", data}
}

func load(t *testing.T, name string, files ...File) *vulkan.Device {
	device, warnings, err := Load(name, files...)
	require.NoError(t, err)
	require.Empty(t, warnings)
	return device
}

func assertValues(t *testing.T, device *vulkan.Device, want map[vulkan.Member]int64) {
	t.Helper()
	for member, value := range want {
		assert.Equal(t, value, device.Value(member), member.String())
	}
}

func TestOneBlock(t *testing.T) {
	device := load(t, "VP_TEST_base", family(t))
	assert.Equal(t, vulkan.V1_2, device.Version)
	assert.True(t, device.Has(vulkan.KHR_8bit_storage))
	assert.False(t, device.Has(vulkan.KHR_16bit_storage), "promotion does not name an extension")
	assertValues(t, device, map[vulkan.Member]int64{
		vulkan.ShaderInt16:                         1,
		vulkan.ShaderInt8:                          1,
		vulkan.ShaderInt64:                         0,
		vulkan.ShaderFloat64:                       0, // optional
		vulkan.MaxComputeWorkGroupSizeY:            256,
		vulkan.MaxComputeSharedMemorySize:          32768,
		vulkan.MinTexelOffset:                      -16,
		vulkan.MaxTexelOffset:                      7,  // absent
		vulkan.MaxGeometryInputComponents:          64, // zero
		vulkan.MaxComputeWorkGroupInvocations:      128,
		vulkan.SubgroupSupportedStages:             vulkan.SHADER_STAGE_COMPUTE_BIT | vulkan.SHADER_STAGE_MESH_BIT_EXT,
		vulkan.ShaderDenormPreserveFloat16:         1,
		vulkan.ShaderDenormPreserveFloat32:         0, // the core struct wins
		vulkan.MaxTimelineSemaphoreValueDifference: math.MaxInt64,
		vulkan.MaxTileShadingRateHeight:            32,
	})
}

func TestAChildAddsToItsParent(t *testing.T) {
	assertValues(t, load(t, "VP_TEST_child", family(t)), map[vulkan.Member]int64{
		vulkan.ShaderInt16:                    1,
		vulkan.ShaderInt64:                    1,
		vulkan.MaxComputeSharedMemorySize:     32768,
		vulkan.MinTexelOffset:                 -32,
		vulkan.MaxComputeWorkGroupInvocations: 256, // the minimum of 1.4
		vulkan.SubgroupSupportedStages: vulkan.SHADER_STAGE_COMPUTE_BIT | vulkan.SHADER_STAGE_MESH_BIT_EXT |
			vulkan.SHADER_STAGE_FRAGMENT_BIT,
	})
}

func TestAlternativesPromiseWhatAllGive(t *testing.T) {
	device := load(t, "VP_TEST_either", family(t))
	assert.True(t, device.Has(vulkan.KHR_shader_clock))
	assert.False(t, device.Has(vulkan.KHR_ray_query))
	assertValues(t, device, map[vulkan.Member]int64{
		vulkan.ImageCubeArray: 1, vulkan.GeometryShader: 0, vulkan.MaxTexelOffset: 15,
		vulkan.MaxVertexOutputComponents: 64,
	})
}

func TestParentInAnotherFile(t *testing.T) {
	phone := File{
		"phone.json",
		[]byte(`{"profiles": {"VP_TEST_phone": {
			"api-version": "1.3.0", "profiles": ["VP_TEST_child", "VP_TEST_phone"]}}}`),
	}
	assert.EqualValues(t, 1, load(t, "", phone, family(t)).Value(vulkan.ShaderInt8))
	assert.Equal(t, "VP_TEST_phone", load(t, "", family(t), phone).Name)

	device, warnings, err := Load("", phone)
	require.NoError(t, err)
	assert.Equal(t, vulkan.V1_3, device.Version)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], `phone.json: the parent profile "VP_TEST_child"`)
}

func TestFilesSavedOnWindows(t *testing.T) {
	want := load(t, "VP_TEST_child", family(t))
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		data, err := e.NewEncoder().Bytes(bytes.ReplaceAll(family(t).Data, []byte("\n"), []byte("\r\n")))
		require.NoError(t, err)
		assert.Equal(t, want, load(t, "VP_TEST_child", File{"saved.json", data}))
	}
}

func TestChoosingAProfile(t *testing.T) {
	const present = `; choose one of "VP_TEST_base", "VP_TEST_child", "VP_TEST_either"`
	_, _, err := Load("", family(t))
	require.EqualError(t, err, "family.json: there are several profiles"+present)
	_, _, err = Load("VP_TEST_none", family(t))
	require.EqualError(t, err, `family.json: there is no profile "VP_TEST_none"`+present)
}

func TestBadFiles(t *testing.T) {
	inBlock := func(text string) string {
		return `{"capabilities": {"b":` + "\n" + text + `}, "profiles": {"p": {"capabilities": ["b"]}}}`
	}
	feature := func(text string) string { return inBlock(`{"features": {"VkPhysicalDeviceFeatures": {` + text + `}}}`) }
	limit := func(text string) string {
		return inBlock(`{"properties": {"VkPhysicalDeviceProperties": {"limits": {` + "\n" + text + `}}}}`)
	}
	for text, want := range map[string]string{
		``:                                    ":1:1: not JSON",
		"\x03\x02\x23\x07":                    ":1:1: not JSON",
		`[]`:                                  ":1:1: found a JSON array; want an object",
		`{"name": "package"}`:                 ": not a Vulkan Profiles file",
		`{"profiles": {"p": null}}`:           ": not a Vulkan Profiles file",
		"{\"a\": 1\n \"b\": 2}":               ":2:2: not JSON",
		`{"a": ` + strings.Repeat("[", 1<<20): ":1:10006: not JSON",
		`{"profiles": {"p": {"api-version": "1.3.0"}}} x`: ":1:47: not JSON",
		`{"profiles": {"p": {}}}`:                         `: the profile "p" has no "api-version"`,
		`{"profiles": {"p": {"api-version": 1.3}}}`:       ":1:38: found a JSON number; want a string",
		`{"profiles": {"p": {"api-version": "new"}}}`:     `"new"; want a version`,
		`{"profiles": {"p": {"capabilities": ["lost"]}}}`: `lists "lost"`,
		`{"profiles": {"p": {"capabilities": [7]}}}`:      "found a JSON number; want a string",

		inBlock(`{"extensions": ["VK_KHR_surface"]}`): ":2:16: found a JSON array; want an object",
		feature(`"shaderInt64": "yes"`):               `"b", in "VkPhysicalDeviceFeatures": shaderInt64: found`,
		limit(`"maxTexelOffset": true`):               `maxTexelOffset: found "true"; want an integer`,
		limit(`"maxTexelOffset": "lots"`):             `found "lots"; want an integer`,
		limit(`"maxTexelOffset": 7.5`):                "want an integer",
		limit(`"maxComputeWorkGroupSize": 64`):        "want an array",
		limit(`"maxComputeWorkGroupSize": [1,2,3,4]`): "no more than 3",
	} {
		_, _, err := Load("", File{"bad.json", []byte(text)})
		assert.ErrorContains(t, err, "bad.json:")
		assert.ErrorContains(t, err, want)
	}
}

func FuzzProfile(f *testing.F) {
	f.Add(family(f).Data)
	f.Add([]byte(`{"x": [-1.5e+3, null, "\n"],
		"profiles": {"VP_TEST_child": {"api-version": "1.0", "profiles": ["VP_TEST_child"]}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, _, err := Load("VP_TEST_child", File{"fuzz.json", data}); err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "fuzz.json:"), err)
		}

	})
}

func BenchmarkLoad(b *testing.B) {
	file := family(b)
	b.SetBytes(int64(len(file.Data)))
	for b.Loop() {
		_, _, err := Load("VP_TEST_child", file)
		require.NoError(b, err)
	}
}
