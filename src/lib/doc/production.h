#include "lib/show/production.h"
