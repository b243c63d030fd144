/* Turns PTX into instructions. One that is not understood is an error only if a thread reaches it. */
#define _GNU_SOURCE
#include "ptx.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"
#define COUNT(array) ((int) (sizeof(array) / sizeof *(array)))

/* The names that a kernel can use: registers, labels and variables. */
static struct {
    char name[LONGEST_NAME];
    Operand operand;
} names[8192];
static int named;

static void define(const char *name, int reg, uint64_t constant) {
    if (named == COUNT(names)) abort();
    snprintf(names[named].name, LONGEST_NAME, "%s", name);
    names[named++].operand = (Operand) {reg, constant};
}

static Type type_of(const char *word) {
    if (!strcmp(word, "pred")) return (Type) {'b', 1};
    return word[0] && strchr("busf", word[0]) && isdigit(word[1]) ? (Type) {word[0], atoi(word + 1)} : (Type) {0, 0};
}

/* Gives a variable, such as ".shared .align 4 .b8 tile[1024]", the next place in a window. Returns its size. */
static size_t place(char *declaration, uint64_t window, size_t *used) {
    size_t size = 0, alignment = 0;
    bool pointer = false;
    char *name = "", *rest;
    for (char *word = strtok_r(declaration, SPACE, &rest); word; word = strtok_r(NULL, SPACE, &rest)) {
        if (!strcmp(word, ".ptr")) pointer = true;
        else if (isdigit(word[0])) alignment = pointer ? 0 : atoi(word);
        else if (word[0] != '.') name = word;
        else if (type_of(word + 1).kind) size = type_of(word + 1).bits / 8;
    }
    alignment = alignment ? alignment : size ? size : 1;
    char *count = strchr(name, '[');
    if (count) {
        *count = 0;
        size *= atol(count + 1);
    }
    *used = (*used + alignment - 1) / alignment * alignment;
    define(name, ZERO, window + *used);
    *used += size;
    return size;
}

static bool read_operand(char *word, Entry *entry, Operand *operand) {
    if (isdigit(word[0]) || word[0] == '-') {
        bool bits = word[0] == '0' && word[1] && strchr("fFdD", word[1]);
        *operand = (Operand) {ZERO, bits ? strtoull(word + 2, NULL, 16) : strtoull(word, NULL, 0)};
        return true;
    }
    char *offset = strchr(word, '+');
    if (offset) *offset++ = 0;
    int i = 0;
    while (i < named && strcmp(names[i].name, word)) i++;
    if (i == named) {
        /* Ordinary registers end in a number. Any other is a special one that is not modelled. */
        if (word[0] != '%' || !isdigit(word[strlen(word) - 1]) || strchr(word, '|') || !strncmp(word, "%clock", 6))
            return false;
        define(word, entry->registers++, 0);
    }
    *operand = names[i].operand;
    operand->constant += offset ? strtoll(offset, NULL, 0) : 0;
    return true;
}

static Operation operation_of(const char *word) {
#define AS_TEST(name) if (!strcmp(word, #name)) return OP_##name;
    OPERATIONS(AS_TEST)
    return OP_unknown;
}

static bool read_modifier(const char *word, Instruction *in) {
    static const char *comparisons[] = {"", "lt", "eq", "le", "gt", "ne", "ge", "num",
                                        "nan", "ltu", "equ", "leu", "gtu", "neu", "geu"};
    static const char *immaterial[] = {"param", "global", "shared", "local", "to", "nc", "volatile", "uni", "sync",
                                       "lo", "rn", "aligned", "cta", "gl", "gpu", "sys", "sc", "relaxed", "acq_rel"};
    for (int i = 1; i < COUNT(comparisons); i++)
        if (!strcmp(word, comparisons[i])) return (in->comparison = i);
    for (int i = 0; i < COUNT(immaterial); i++)
        if (!strcmp(word, immaterial[i])) return true;
    if (type_of(word).kind) *(in->type.kind ? &in->source : &in->type) = type_of(word);
    else if (!strcmp(word, "wide")) in->wide = true;
    else if (!strcmp(word, "hi")) in->high = true;
    else if (word[0] == 'v' && isdigit(word[1])) in->lanes = atoi(word + 1);
    else if (strlen(word) == 3 && word[0] == 'r' && word[2] == 'i') in->rounding = word[1];
    else return (in->operation == OP_atom || in->operation == OP_red) && (in->atomic = operation_of(word));
    return true;
}

static Instruction read_instruction(char *statement, Entry *entry) {
    Instruction in = {.lanes = 1};
    snprintf(in.text, sizeof in.text, "%s", statement);
    bool known = true;
    char *rest, *opcode = strtok_r(statement, SPACE, &rest), *modifiers, *word;
    if (opcode[0] == '@') {
        Operand guard = {0};
        in.negated = opcode[1] == '!';
        known = read_operand(opcode + 1 + in.negated, entry, &guard);
        in.guard = guard.reg;
        opcode = strtok_r(NULL, SPACE, &rest);
    }
    in.operation = operation_of(strtok_r(opcode, ".", &modifiers));
    /* A move with braces packs or unpacks. */
    if (in.operation == OP_mov && strchr(rest, '{')) known = false;
    while ((word = strtok_r(NULL, ".", &modifiers))) known &= read_modifier(word, &in);
    for (int i = 0; (word = strtok_r(NULL, SPACE ",[]{}", &rest)); i++)
        known &= i < MOST_OPERANDS && read_operand(word, entry, &in.operands[i]);
    if (!known || (in.type.kind == 'f' && in.type.bits < 32)) in.operation = OP_unknown;
    return in;
}

/* Reads a body once for its labels and variables, and then for its instructions. */
static void read_body(const char *body, Entry *entry, bool instructions) {
    char *copy = strdup(body), *rest;
    entry->length = 0;
    for (char *at = strtok_r(copy, ";", &rest); at; at = strtok_r(NULL, ";", &rest)) {
        at += strspn(at, SPACE "{}");
        for (size_t word; at[word = strcspn(at, SPACE ":")] == ':' && at[word + 1] != ':';) {
            at[word] = 0;
            if (!instructions) define(at, ZERO, entry->length);
            at += word + 1 + strspn(at + word + 1, SPACE "{}");
        }
        if (*at && *at != '.') {
            if (instructions) entry->code[entry->length] = read_instruction(at, entry);
            entry->length++;
        } else if (!instructions && !strncmp(at, ".shared", 7)) {
            place(at, SHARED_WINDOW, &entry->shared_bytes);
        } else if (!instructions && !strncmp(at, ".local", 6)) {
            place(at, LOCAL_WINDOW, &entry->local_bytes);
        }
    }
    free(copy);
}

/* Places the shared variables that are declared before any kernel. Those of dynamic size come after all others. */
static void place_shared(const char *module, const char *start, Entry *entry) {
    for (const char *at = module; (at = strstr(at, start)) && at < strstr(module, ".entry"); at++) {
        char *declaration = strndup(at, strcspn(at, ";"));
        place(declaration, SHARED_WINDOW, &entry->shared_bytes);
        free(declaration);
    }
}

static Entry *read_entry(const char *module, const char *at) {
    const char *open = strchr(at, '('), *body = strchr(at, '{'), *end = body;
    if (!open || !body || body < open) return NULL;
    for (int depth = 0; depth += (*end == '{') - (*end == '}'), depth; end++)
        if (!*end) return NULL;

    Entry *entry = calloc(1, sizeof *entry);
    sscanf(at, ".entry %255[^( \t\r\n]", entry->name);
    entry->registers = FIRST_FREE;
    named = 0;
    static const char *special[] = {"%tid.x", "%tid.y", "%tid.z", "%ntid.x", "%ntid.y", "%ntid.z",
                                    "%ctaid.x", "%ctaid.y", "%ctaid.z", "%nctaid.x", "%nctaid.y", "%nctaid.z"};
    for (int i = 0; i < COUNT(special); i++) define(special[i], THREAD + i, 0);

    char *list = strndup(open + 1, strcspn(open + 1, ")")), *rest;
    for (char *one = strtok_r(list, ",", &rest); one && strstr(one, ".param"); one = strtok_r(NULL, ",", &rest)) {
        size_t size = entry->sizes[entry->parameters] = place(one, PARAMETER_WINDOW, &entry->parameter_bytes);
        entry->offsets[entry->parameters++] = entry->parameter_bytes - size;
    }
    free(list);
    const char *bound = strstr(open, ".maxntid");
    entry->most_threads = bound && bound < body ? atoi(bound + strlen(".maxntid")) : 1024;

    char *statements = strndup(body, end - body);
    read_body(statements, entry, false);
    place_shared(module, "\n.shared", entry);
    place_shared(module, "\n.extern .shared", entry);
    entry->code = calloc(entry->length + 1, sizeof *entry->code);
    read_body(statements, entry, true);
    entry->code[entry->length].operation = OP_ret;
    free(statements);
    return entry;
}

static void erase_lines_from(char *text, const char *start) {
    for (char *at = text; (at = strstr(at, start));) memset(at, ' ', strcspn(at, "\n"));
}

bool ptx_read(const char *text, Entry **entries) {
    char *module = strdup(text);
    erase_lines_from(module, "//");
    erase_lines_from(module, ".loc\t");
    erase_lines_from(module, ".loc ");
    bool valid = !strncmp(module + strspn(module, SPACE), ".version", 8) && strstr(module, ".target");
    *entries = NULL;
    for (char *at = module; valid && (at = strstr(at, ".entry")); at++) {
        Entry *entry = read_entry(module, at);
        if ((valid = entry)) {
            entry->next = *entries;
            *entries = entry;
        }
    }
    free(module);
    return valid;
}
