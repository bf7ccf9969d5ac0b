SHADERS := $(wildcard *.comp *.vert *.frag)
ENV := vulkan1.3

all: $(SHADERS:=.ll)

%.spv: %
	glslangValidator --quiet -V -g --target-env $(ENV) $< -o $@

# An invalid shader stops the build, with positions in the GLSL source.
%.ll: %.spv
	spv2ir --strict --target-env $(ENV) $< -o $@

.SECONDARY:
