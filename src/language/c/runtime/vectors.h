/* Names the code of a vector that is compiled once for a whole class. `how` is `extern` in the precompiled
   header, and nothing in the object that goes with it. */
#define GRADEWRIGHT_VECTOR(how, ...) \
    how template class std::vector<__VA_ARGS__>; \
    GRADEWRIGHT_GROWTH(how, __VA_ARGS__)

/* Most of the cost of `push_back` is in a member template, which the class alone leaves out. Its name is the
   library's own affair, so it is given only for versions that are known to have it. */
#if __cplusplus >= 201103L && _GLIBCXX_RELEASE >= 8 && _GLIBCXX_RELEASE <= 13
#define GRADEWRIGHT_GROWTH(how, ...) \
    how template void std::vector<__VA_ARGS__>::_M_realloc_insert(iterator); \
    how template void std::vector<__VA_ARGS__>::_M_realloc_insert(iterator, __VA_ARGS__ &&); \
    how template void std::vector<__VA_ARGS__>::_M_realloc_insert(iterator, const __VA_ARGS__ &);
#elif __cplusplus >= 201103L && _GLIBCXX_RELEASE >= 14 && _GLIBCXX_RELEASE <= 16
#define GRADEWRIGHT_GROWTH(how, ...) \
    how template void std::vector<__VA_ARGS__>::_M_realloc_append(); \
    how template void std::vector<__VA_ARGS__>::_M_realloc_append(__VA_ARGS__ &&); \
    how template void std::vector<__VA_ARGS__>::_M_realloc_append(const __VA_ARGS__ &);
#else
#define GRADEWRIGHT_GROWTH(how, ...)
#endif
