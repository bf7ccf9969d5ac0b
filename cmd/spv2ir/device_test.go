// --device and --requirements read the same needs, so a device built from the requirements must pass, and fail
// without any one of them.

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

const deviceCases = testdata + "/checks/device/"

func requirementsOf(t *testing.T, path string) *checks.Requirements {
	status, stdout, stderr := spv2ir("--requirements", "--strict", "--format=json", path)
	require.LessOrEqual(t, status, exitInvalid, stderr)
	var document struct{ Reports []checks.Report }
	require.NoError(t, json.Unmarshal([]byte(stdout), &document))
	require.Equal(t, status == exitOK, document.Reports[0].Requirements != nil)
	return document.Reports[0].Requirements
}

// leastDevice meets each need by its first alternative that the version leaves open.
// It then fails every alternative in lacking.
func leastDevice(t *testing.T, r *checks.Requirements, lacking []checks.Condition) *checks.Device {
	device, err := checks.NewDevice(r.Version)
	require.NoError(t, err)
	flags := map[string][]string{}
	set := func(c checks.Condition, met bool) {
		var err error
		short := map[bool]int64{false: 1}[met]
		switch {
		case c.Kind == "version":
		case c.Kind == "at-least":
			err = device.SetLimit(c.Name, c.Value-short)
		case c.Kind == "at-most":
			err = device.SetLimit(c.Name, c.Value+short)
		case c.Kind == "flag":
			flags[c.Name] = slices.DeleteFunc(flags[c.Name], func(flag string) bool { return flag == c.Flag })
			if met {
				flags[c.Name] = append(flags[c.Name], c.Flag)
			}
			err = device.SetFlags(c.Name, flags[c.Name]...)
		case met != strings.HasPrefix(c.Kind, "no-"):
			err = device.Enable(c.Name)
		default:
			err = device.Disable(c.Name)
		}
		require.NoError(t, err)
	}
	for _, need := range r.Needs {
		if !metByVersion(r, need) {
			set(need.AnyOf[slices.IndexFunc(need.AnyOf, func(c checks.Condition) bool {
				return c.Kind != "version"
			})], true)
		}
	}
	for _, c := range lacking {
		set(c, false)
	}
	return device
}

func metByVersion(r *checks.Requirements, need checks.Need) bool {
	return slices.ContainsFunc(need.AnyOf, func(c checks.Condition) bool {
		return c.Kind == "version" && c.Name <= r.Version
	})
}

// checkAgreement holds a module's requirements to the check, and counts the needs that it took away.
func checkAgreement(t *testing.T, path string, r *checks.Requirements) (takenAway int) {
	module, err := os.ReadFile(path)
	require.NoError(t, err)
	verdict := func(device *checks.Device) ([]checks.Diagnostic, error) {
		result, err := frontend.Check(t.Context(), module,
			frontend.Options{Checks: checks.Options{Device: device, Strict: true}})
		return result.Diagnostics, err
	}
	diagnostics, err := verdict(leastDevice(t, r, nil))
	assert.NoError(t, err, "%s: %v", path, diagnostics)
	for _, need := range r.Needs {
		// A limit of 0 can stand for one that is absent.
		if !metByVersion(r, need) && need.AnyOf[0].Value != 1 {
			_, err := verdict(leastDevice(t, r, need.AnyOf))
			assert.ErrorIs(t, err, frontend.ErrInvalid, "%s: without %v", path, need.AnyOf)
			takenAway++
		}
	}
	return takenAway
}

func TestRequirementsAgreeWithTheCheck(t *testing.T) {
	takenAway := 0
	for _, c := range loadCases(t, "checks/device") {
		if r := requirementsOf(t, c.path); r != nil {
			takenAway += checkAgreement(t, c.path, r)
		} else {
			assert.Contains(t, []string{"old", "mandatory", "never", "nodes"}, c.name, "only those ask for what no known device has")
		}
	}
	assert.Greater(t, takenAway, 100)
}

func TestRequirementsAsText(t *testing.T) {
	status, stdout, stderr := spv2ir("--requirements", deviceCases+"untyped.spvasm")
	require.Equal(t, exitOK, status, stderr)
	assert.Equal(t, `untyped.spvasm: Vulkan 1.3 or later
  Vulkan 1.3
      for SPIR-V 1.6
  extension VK_KHR_shader_untyped_pointers
      for SPV_KHR_untyped_pointers, at untyped.spvasm:7: OpExtension "SPV_KHR_untyped_pointers"
  feature VkPhysicalDeviceVulkan12Features.shaderInt8 (from Vulkan 1.2 or VK_KHR_shader_float16_int8)
      for capability Int8, at untyped.spvasm:4: OpCapability Int8
  feature VkPhysicalDeviceFeatures.shaderInt16
      for capability Int16, at untyped.spvasm:5: OpCapability Int16
  feature VkPhysicalDeviceShaderUntypedPointersFeaturesKHR.shaderUntypedPointers (from VK_KHR_shader_untyped_pointers)
      for capability UntypedPointersKHR, at untyped.spvasm:6: OpCapability UntypedPointersKHR
  feature VkPhysicalDeviceVulkan12Features.storageBuffer8BitAccess (from Vulkan 1.2 or VK_KHR_8bit_storage)
      for an 8-bit access to a storage buffer, at untyped.spvasm:27: %one = OpLoad %byte %buffer
`, strings.ReplaceAll(stdout, deviceCases, ""))
}

func TestDeviceUsage(t *testing.T) {
	devices := deviceCases + "devices.json"
	module := deviceCases + "allowed.spvasm"
	for _, c := range []struct {
		message string
		args    []string
	}{
		{
			`there are several profiles; choose one of "VP_TEST_old", "VP_TEST_partial", "VP_TEST_rich"`,
			[]string{"--device", devices},
		},
		{`there is no profile "VP_TEST_new"; choose one of`, []string{"--device", devices, "--profile", "VP_TEST_new"}},
		{"absent.json: cannot read it", []string{"--device", "absent.json"}},
		{"allowed.spvasm:1:1: not JSON", []string{"--device", module}},
		{"--profile needs", []string{"--profile", "VP_TEST_old"}},
		{"takes no --device", []string{"--requirements", "--device", devices}},
		{"takes no -o", []string{"--requirements", "-o", "out.txt"}},
		{"not sarif", []string{"--requirements", "--format=sarif"}},
	} {
		status, stdout, stderr := spv2ir(append(c.args, module)...)
		assert.Equal(t, exitUsage, status, c.message)
		assert.Contains(t, stderr, c.message)
		assert.Empty(t, stdout)
	}
}

func TestAMissingParentIsNoFaultOfTheModule(t *testing.T) {
	child := filepath.Join(t.TempDir(), "child.json")
	require.NoError(t, os.WriteFile(child,
		[]byte(`{"profiles": {"VP_TEST_child": {"profiles": ["VP_TEST_rich", "VP_TEST_lost"]}}}`), 0o600))
	status, _, stderr := spv2ir("--check", "--strict", "--device", child, "--device", deviceCases+"devices.json",
		deviceCases+"allowed.spvasm")
	assert.Equal(t, exitOK, status, stderr)
	assert.Contains(t, stderr, `the parent profile "VP_TEST_lost"`)
	assert.NotContains(t, stderr, "VP_TEST_rich")
}
