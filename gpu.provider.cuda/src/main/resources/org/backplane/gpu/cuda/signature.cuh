// Spells each parameter of a kernel as two letters, which Signatures.java reads. Every name has the prefix, because the
// user's macros are in force.
#define BACKPLANE_LETTER(type, letter) \
    template <> struct backplane_type<type> { static constexpr char backplane_letter = letter; };

template <class backplane_t> struct backplane_type { static constexpr char backplane_letter = '?'; };
template <class backplane_t> struct backplane_type<volatile backplane_t> : backplane_type<backplane_t> {};
BACKPLANE_LETTER(char, 'b') BACKPLANE_LETTER(signed char, 'b') BACKPLANE_LETTER(unsigned char, 'B')
BACKPLANE_LETTER(short, 's') BACKPLANE_LETTER(unsigned short, 'S')
BACKPLANE_LETTER(int, 'i') BACKPLANE_LETTER(unsigned, 'I')
BACKPLANE_LETTER(long, 'l') BACKPLANE_LETTER(unsigned long, 'L')
BACKPLANE_LETTER(long long, 'l') BACKPLANE_LETTER(unsigned long long, 'L')
BACKPLANE_LETTER(float, 'f') BACKPLANE_LETTER(double, 'd')

template <char backplane_f, class backplane_t> struct backplane_pair {
    char backplane_form = backplane_f, backplane_letter = backplane_type<backplane_t>::backplane_letter;
};
template <class backplane_t> struct backplane_parameter : backplane_pair<'=', backplane_t> {};
template <class backplane_t> struct backplane_parameter<backplane_t *> : backplane_pair<'*', backplane_t> {};
template <class backplane_t> struct backplane_parameter<const backplane_t *> : backplane_pair<'c', backplane_t> {};

template <class... backplane_ts> struct backplane_list { char backplane_end = '.'; };
template <class backplane_t, class... backplane_ts> struct backplane_list<backplane_t, backplane_ts...> {
    backplane_parameter<backplane_t> backplane_first;
    backplane_list<backplane_ts...> backplane_rest;
};
template <class... backplane_ts> __device__ backplane_list<backplane_ts...> backplane_spell(void (*)(backplane_ts...));
