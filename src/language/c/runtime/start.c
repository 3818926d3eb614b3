/* What every C and C++ program does before the student's code runs. It follows the files that it calls. */
__attribute__((constructor(101))) static void start(void) {
    serve_if_asked();
    watch_for_crashes();
    look_for_trace_file();
}
