// A run on an NVIDIA GPU: clang turns the IR into PTX, and host/cuda.c hands that to the driver.

package runner

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// oldestClangForPTX is the first whose back end keeps fences, and the size of a workgroup.
const oldestClangForPTX = 22

func runOnCUDA(ctx context.Context, w *workshop, shaders []Shader, job *Job) (Times, error) {
	shader := shaders[0]
	launch, err := newLaunch(shader, job)
	if err != nil {
		return Times{}, err
	}
	// The child starts first, since the lack of a GPU is what a user should hear of before any other.
	start := time.Now()
	paths, err := w.make(ctx, hostRecipe("cuda.c"))
	if err != nil {
		return Times{}, err
	}
	c, capability, err := startChild(ctx, paths...)
	if err != nil {
		return Times{}, err
	}
	ptx, err := compileToPTX(ctx, w, shader, job, capability)
	if err != nil {
		c.abandon()
		return Times{}, err
	}
	times := Times{Compile: time.Since(start)}
	w.remove() // so that not even a SIGKILL leaves it

	launch.ptx.bytes = append(ptx, 0)
	times.Dispatch, err = c.exchange(&launch.memory, job)
	err = c.finish(ctx, err)
	if err != nil {
		return times, err
	}
	return times, launch.failedCheck()
}

func compileToPTX(ctx context.Context, w *workshop, shader Shader, job *Job, capability uint64) ([]byte, error) {
	cpu := shader.Launch.CPU
	needed, _ := strconv.ParseUint(strings.TrimPrefix(cpu, "sm_"), 10, 64)
	if capability < needed {
		return nil, fail(ErrSetup, "the GPU is an sm_%d, which cannot run code for %s; --cpu chooses another",
			capability, cpu)
	}
	r := recipe{output: "shader.ptx", sources: map[string][]byte{"shader.ll": shader.IR}, oldest: oldestClangForPTX}
	r.args = []string{
		"--target=nvptx64-nvidia-cuda", "-march=" + cpu, "-Xclang", "-target-feature", "-Xclang", ptxFeature(needed),
		"-O2", "-S", "shader.ll",
	}
	if bytes.Contains(shader.IR, []byte(" @__nv_")) {
		libdevice, err := findLibdevice(job.Libdevice)
		if err != nil {
			return nil, err
		}
		libdevice, _ = filepath.Abs(libdevice)
		r.args, r.reads = append(r.args, "-Xclang", "-mlink-builtin-bitcode", "-Xclang", libdevice), []string{libdevice}
	}
	paths, err := w.make(ctx, r)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(paths[0])
}

// ptxFeature asks for the oldest PTX that has both a processor and our instructions, since that suits most drivers.
func ptxFeature(capability uint64) string {
	switch capability {
	case 100, 101:
		return "+ptx86"
	case 120:
		return "+ptx87"
	case 103, 121:
		return "+ptx88"
	case 110:
		return "+ptx90"
	}
	return "+ptx78"
}

// findLibdevice returns the path of NVIDIA's math library.
func findLibdevice(chosen string) (string, error) {
	const name = "libdevice.10.bc"
	if chosen != "" {
		_, err := os.Stat(chosen)
		if err != nil {
			return "", fail(ErrSetup, "--libdevice: %v", err)
		}
		return chosen, nil
	}
	toolkits := []string{os.Getenv("CUDA_PATH"), "/usr/local/cuda", "/usr/lib/cuda", "/opt/cuda"}
	ptxas, err := exec.LookPath("ptxas")
	if err == nil {
		toolkits = append(toolkits, filepath.Dir(filepath.Dir(ptxas)))
	}
	for _, toolkit := range toolkits {
		path := filepath.Join(toolkit, "nvvm", "libdevice", name)
		_, err := os.Stat(path)
		if toolkit != "" && err == nil {
			return path, nil
		}
	}
	return "", fail(ErrSetup,
		"the shader's math needs %s, from the CUDA toolkit: set CUDA_PATH, or name it with --libdevice", name)
}
