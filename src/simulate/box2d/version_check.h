/* build.mk preprocesses this. It fails unless Box2D 2.4 is there: 2.3 and 3 lack this header. */
#include <box2d/b2_api.h>
