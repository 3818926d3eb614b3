#include <cstdio>
#include <cstring>

int down(int depth) { return down(depth + 1) + 1; }

int main() {
    if (!std::strcmp("{{verdict}}", "stack-overflow")) std::printf("%d\n", down(0));
    if (!std::strcmp("{{verdict}}", "memory-limit"))
        for (int i = 0; i < 1500; i++) std::memset(new char[1 << 20], 1, 1 << 20);
    for (int i = 0; i < 100; i++) std::printf("%100000d\n", i);
}
