/* Modules and launches. A cubin is run from the PTX that it carries if it was compiled with line information. */
#include "double.h"
#include <elf.h>

struct CUmod_st {
    Object object;
    Entry *entries;
};

/* The newest PTX that a driver reads. It was 8.0 in CUDA 12.0 and 9.0 in 13.0, and goes up with each minor release. */
static int newest_ptx(void) {
    return (driver_version / 1000 - 4) * 10 + driver_version % 1000 / 10;
}

static CUresult read_text(const char *text, Entry **entries) {
    int major, minor, target;
    const char *version = strstr(text, ".version"), *architecture = strstr(text, ".target");
    if (!version || sscanf(version, ".version %d.%d", &major, &minor) != 2) return CUDA_ERROR_INVALID_IMAGE;
    if (10 * major + minor > newest_ptx()) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
    if (!architecture || sscanf(architecture, ".target sm_%d", &target) != 1 || target > current->capability)
        return CUDA_ERROR_INVALID_PTX;
    return ptx_read(text, entries) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_PTX;
}

static CUresult read_cubin(const char *image, Entry **entries) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *) image;
    if (header->e_machine != EM_CUDA) return CUDA_ERROR_INVALID_IMAGE;
    int target = header->e_flags >> (header->e_ident[EI_ABIVERSION] < 8 ? 0 : 8) & 0xff;
    if (target / 10 != current->capability / 10 || target > current->capability) return CUDA_ERROR_NO_BINARY_FOR_GPU;

    const Elf64_Shdr *sections = (const Elf64_Shdr *) (image + header->e_shoff);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        if (strcmp(image + sections[header->e_shstrndx].sh_offset + section->sh_name, ".nv_debug_ptx_txt")) continue;
        char *text = calloc(section->sh_size + 1, 1);
        for (size_t i = 0; i < section->sh_size; i++) text[i] = image[section->sh_offset + i] ?: '\n';
        int major = 0;
        sscanf(text, " .version %d", &major);
        bool valid = major <= newest_ptx() / 10 && ptx_read(text, entries);
        free(text);
        return valid ? CUDA_SUCCESS : CUDA_ERROR_INVALID_IMAGE;
    }
    /* Without line information, the double finds no kernel. */
    return CUDA_SUCCESS;
}

API CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *options, void **values) {
    ENTER;
    char *log = NULL;
    void **log_bytes = NULL;
    for (unsigned i = 0; i < count; i++) {
        REQUIRE(options[i] == CU_JIT_ERROR_LOG_BUFFER || options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, INVALID_VALUE);
        if (options[i] == CU_JIT_ERROR_LOG_BUFFER) log = values[i];
        else log_bytes = &values[i];
    }
    REQUIRE(!log == !log_bytes, INVALID_VALUE);
    if (log) memset(log, 0, (uintptr_t) *log_bytes);

    Entry *entries = NULL;
    CUresult error = strncmp(image, ELFMAG, SELFMAG) ? read_text(image, &entries) : read_cubin(image, &entries);
    if (error == CUDA_ERROR_INVALID_PTX && log) snprintf(log, (uintptr_t) *log_bytes, "the double rejects this PTX");
    if (log) *log_bytes = (void *) strlen(log);
    TRY(error);
    *module = create(MODULE, sizeof **module);
    (*module)->entries = entries;
    return CUDA_SUCCESS;
}

API CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    return cuModuleLoadDataEx(module, image, 0, NULL, NULL);
}

API CUresult cuModuleUnload(CUmodule module) {
    ENTER;
    USE(module, MODULE);
    for (Object *object = current->objects; object; object = object->next)
        if (object->kind == FUNCTION && ((CUfunction) object)->module == module) destroy(object);
    destroy(module);
    return CUDA_SUCCESS;
}

API CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    ENTER;
    USE(module, MODULE);
    const Entry *entry = module->entries;
    while (entry && strcmp(entry->name, name)) entry = entry->next;
    if (!entry) return CUDA_ERROR_NOT_FOUND;
    *function = create(FUNCTION, sizeof **function);
    (*function)->entry = entry;
    (*function)->module = module;
    return CUDA_SUCCESS;
}

API CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    ENTER;
    USE(function, FUNCTION);
    REQUIRE(attribute <= CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, INVALID_VALUE);
    const Entry *entry = function->entry;
    *value = attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? entry->most_threads : (int) entry->shared_bytes;
    return CUDA_SUCCESS;
}

API CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *bytes) {
    ENTER;
    USE(function, FUNCTION);
    REQUIRE(driver_version >= 12040, NOT_SUPPORTED);
    if (index >= (size_t) function->entry->parameters) return CUDA_ERROR_INVALID_VALUE;
    *offset = function->entry->offsets[index];
    *bytes = function->entry->sizes[index];
    return CUDA_SUCCESS;
}

API CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                            unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream,
                            void **arguments, void **extra) {
    ENTER;
    USE(function, FUNCTION);
    const Entry *entry = function->entry;
    uint64_t threads = (uint64_t) block_x * block_y * block_z;
    if (grid_x - 1 >= INT32_MAX || grid_y - 1 >= 65535 || grid_z - 1 >= 65535 || block_z > 64 || threads == 0
        || threads > (uint64_t) entry->most_threads || shared_bytes + entry->shared_bytes > 48 << 10)
        return CUDA_ERROR_INVALID_VALUE;
    REQUIRE(!extra && (arguments || !entry->parameters), INVALID_VALUE);
    Launch launch = {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, malloc(entry->parameter_bytes)};
    for (int i = 0; i < entry->parameters; i++) memcpy(launch.parameters + entry->offsets[i], arguments[i], entry->sizes[i]);
    return enqueue(stream, (Work) {.what = KERNEL, .function = function, .launch = launch});
}

CUresult run_kernel(const Work *work) {
    if (!work->function->object.alive)
        return violation(CUDA_ERROR_LAUNCH_FAILED, "a module was unloaded before its kernel had run");
    return ptx_run(work->function->entry, &work->launch);
}
