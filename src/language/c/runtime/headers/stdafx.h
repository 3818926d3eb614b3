/* What Visual Studio puts in a new project's own header, which students rarely hand in. */
#pragma once
#include <stdio.h>
#include <stdlib.h>

#define _tmain main
#define _TCHAR char
#define _T(text) text
