# Builds the test double of the CUDA driver into the module's target/double. double.h says what it is.
CUDA ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/backplane/cuda
OUT ?= ../../../target/double

$(OUT)/libcuda.so.1: $(wildcard *.c *.h)
	mkdir -p $(OUT)
	$(CC) -O2 -Wall -Wextra -Werror -fwrapv -shared -fPIC -fvisibility=hidden -Wl,-Bsymbolic,-soname,libcuda.so.1 \
	    $(patsubst %,-isystem %,$(wildcard $(CUDA)/targets/*/include)) -o $@ $(filter %.c,$^) -lm
