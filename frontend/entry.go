package frontend

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/typed"
)

// stageNames are the short names of stages, as glslang spells them.
var stageNames = [...]struct {
	name   string
	stages typed.Stages
}{
	{"vert", typed.Vertex}, {"tesc", typed.TessControl}, {"tese", typed.TessEvaluation}, {"geom", typed.Geometry},
	{"frag", typed.Fragment}, {"comp", typed.Compute}, {"compute", typed.Compute}, {"task", typed.Task}, {"mesh", typed.Mesh},
	{"rgen", typed.RayGeneration}, {"rint", typed.Intersection}, {"rahit", typed.AnyHit}, {"rchit", typed.ClosestHit},
	{"rmiss", typed.Miss}, {"rcall", typed.Callable},
}

func (t *translator) selectEntry() error {
	wanted := t.options.Entry
	if wanted == "" {
		return nil
	}
	var found []*typed.EntryPoint
	var all []string
	for i := range t.module.EntryPoints {
		ep := &t.module.EntryPoints[i]
		all = append(all, strconv.Quote(ep.Name+":"+ep.Model.String()))
		if namesEntry(wanted, ep) {
			found = append(found, ep)
		}
	}
	switch {
	case len(found) == 1:
		t.entry = found[0]
		return nil
	case len(all) == 0:
		return fmt.Errorf("%w: there is no entry point %q; the module has none", ErrOptions, wanted)
	case len(found) == 0:
		return fmt.Errorf("%w: there is no entry point %q; the module has %s", ErrOptions, wanted, listed(all))
	}
	return fmt.Errorf("%w: %d entry points are named %q; choose from %s", ErrOptions, len(found), wanted, listed(all))
}

// selectRunnable chooses the entry point that a target takes, unless the options have. That is the one compute shader
// or kernel, or else the only entry point. A GPU target takes all compute shaders and kernels.
func (t *translator) selectRunnable() error {
	all := t.module.EntryPoints
	if t.entry != nil {
		return nil
	}
	if len(all) == 0 {
		return fmt.Errorf("%w: the %s target needs an entry point, and the module has none",
			ErrUnsupported, t.options.Target)
	}
	var names, computing []string
	chosen := &all[0]
	for i := range all {
		names = append(names, strconv.Quote(all[i].Name+":"+all[i].Model.String()))
		if all[i].Stage&(typed.Compute|typed.Kernel) != 0 {
			chosen, computing = &all[i], append(computing, strconv.Quote(all[i].Name))
		}
	}
	switch onCPU := t.options.Target == CPU; {
	case len(computing) > 1 && !onCPU:
	case len(computing) > 1:
		return fmt.Errorf("%w: the cpu target runs one entry point; choose from %s", ErrOptions, listed(computing))
	case len(computing) == 0 && len(all) > 1 && onCPU:
		return fmt.Errorf("%w: the cpu target runs one entry point; choose from %s", ErrOptions, listed(names))
	default:
		t.entry = chosen
	}
	return nil
}

// namesEntry reports whether "NAME" or "NAME:STAGE" fits an entry point.
func namesEntry(wanted string, ep *typed.EntryPoint) bool {
	stage, hasStage := strings.CutPrefix(wanted, ep.Name+":")
	return wanted == ep.Name || hasStage && namesStage(stage, ep)
}

func namesStage(name string, ep *typed.EntryPoint) bool {
	for _, row := range stageNames {
		if strings.EqualFold(name, row.name) {
			return row.stages&ep.Stage != 0
		}
	}
	model := ep.Model.String()
	return strings.EqualFold(name, model) || strings.EqualFold(name+"KHR", model)
}

func listed(names []string) string {
	const most = 20
	if len(names) > most {
		names = append(slices.Clip(names[:most]), "...")
	}
	return strings.Join(names, ", ")
}
