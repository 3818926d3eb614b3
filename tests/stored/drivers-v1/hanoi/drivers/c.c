// Expects: void {{function}}(int n, char source, char auxiliary, char destination)
int main(void) {
    int disks = 0;
    scanf("%d", &disks);
#if {{last_peg_last}}
    {{function}}(disks, LABEL(Parameter2, "{{first}}", 1), LABEL(Parameter3, "{{spare}}", 2),
                 LABEL(Parameter4, "{{last}}", 3));
#else
    {{function}}(disks, LABEL(Parameter2, "{{first}}", 1), LABEL(Parameter3, "{{last}}", 3),
                 LABEL(Parameter4, "{{spare}}", 2));
#endif
    return 0;
}
