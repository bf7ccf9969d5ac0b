SHADERS := $(wildcard *.comp *.vert *.frag)
ENV := vulkan1.3

all: $(SHADERS:=.ll)
check: $(SHADERS:=.checked)

%.spv: %
	glslangValidator --quiet -V -g --target-env $(ENV) --depfile $@.d $< -o $@

# An invalid shader stops the build, with positions in the GLSL source.
%.ll: %.spv
	spv2ir --strict --target-env $(ENV) $< -o $@

# A check has no output, so an empty file records that it passed.
%.checked: %.spv
	spv2ir --check --strict --target-env $(ENV) $<
	touch $@

# These list the files that each shader includes. One that has been deleted since is no error.
-include $(wildcard *.spv.d)
%.glsl: ;

.PHONY: all check
.SECONDARY: $(SHADERS:=.spv)
