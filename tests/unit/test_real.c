/* Each fixed-point operation against exact arithmetic, over operands of every magnitude. */
#include "unit.h"

#include <math.h>
#include <stdlib.h>

#include "lib/base/rng.h"
#include "lib/base/trig.h"
#include "simulate/math/real.h"

enum { TRIALS = 50000 };

static struct rng rng;

/* Of either sign, and below 2^bits. */
static int64_t random_raw(int bits)
{
    const int length = rng_between(&rng, 1, bits);
    const int64_t size = (int64_t)(rng_next(&rng) >> (64 - length));
    return rng_below(&rng, 2) ? size : -size;
}

static real from_raw(int64_t raw)
{
    return REAL(raw, (double)raw / REAL_ONE);
}

/* Whether `quotient` is dividend / divisor rounded toward zero, shown without dividing. */
static bool is_quotient(int64_t quotient, int64_t dividend, int64_t divisor)
{
    const int64_t rest = dividend - quotient * divisor;
    return llabs(rest) < llabs(divisor) && (rest == 0 || (rest < 0) == (dividend < 0));
}

TEST(sums_and_comparisons_are_exact)
{
    for (int i = 0; i < TRIALS; i++) {
        const int64_t x = random_raw(46), y = random_raw(46);
        const real a = from_raw(x), b = from_raw(y);
        assert_true(real_add(a, b).raw == x + y && real_sub(a, b).raw == x - y);
        assert_true(real_neg(a).raw == -x && real_abs(a).raw == llabs(x));
        assert_true(real_less(a, b) == (x < y) && real_positive(a) == (x > 0));
        assert_true(real_min(a, b).raw <= x && real_min(a, b).raw <= y);
        assert_true(real_min(a, b).raw + real_max(a, b).raw == x + y);
        assert_true(real_floor(a) == floor((double)x / REAL_ONE));
    }
}

TEST(products_round_to_the_nearest_and_quotients_toward_zero)
{
    for (int i = 0; i < TRIALS; i++) {
        const int bits = rng_between(&rng, 16, 46);
        const int64_t w = random_raw(bits), x = random_raw(62 - bits);
        const int64_t y = random_raw(bits), z = random_raw(62 - bits);
        const real a = from_raw(w), b = from_raw(x), c = from_raw(y), d = from_raw(z);
        assert_true(is_quotient(real_half(a).raw, w, 2));
        assert_true(llabs(real_mul(a, b).raw * REAL_ONE - w * x) <= REAL_ONE / 2);
        assert_true(llabs(real_mul_sum(a, b, c, d).raw * REAL_ONE - w * x - y * z) <= REAL_ONE / 2);
        assert_true(x == 0 || is_quotient(real_div(a, b).raw, w * REAL_ONE, x));
    }
}

TEST(conversions_give_the_nearest)
{
    for (int i = 0; i < TRIALS; i++) {
        const int64_t dividend = random_raw(45), divisor = llabs(random_raw(40)) + 1;
        const int64_t error = real_ratio(dividend, divisor).raw * divisor - dividend * REAL_ONE;
        assert_true(2 * llabs(error) <= divisor);

        const int64_t raw = random_raw(30), times = llabs(random_raw(16));
        const int64_t over = llabs(random_raw(10)) + 1;
        const int64_t rounded = real_round(from_raw(raw), times, over);
        assert_true(2 * llabs(rounded * over * REAL_ONE - raw * times) <= over * (REAL_ONE + 2));
    }
    assert_int_equal(real_round(real_int(-3), 100, 1), -300);
}

static void check_root(int64_t raw)
{
    const uint64_t root = (uint64_t)real_sqrt(from_raw(raw)).raw;
    const uint64_t square = (uint64_t)(raw * REAL_ONE);
    assert_true(root * root <= square && (root + 1) * (root + 1) > square);
}

TEST(a_root_is_the_exact_one_rounded_down)
{
    for (int i = 0; i < TRIALS; i++) {
        const int64_t side = llabs(random_raw(23));
        check_root(llabs(random_raw(47)));
        check_root(side * side);
        check_root(side * (side + 2));
    }
    assert_int_equal(real_sqrt(real_int(-1)).raw, 0);
}

TEST(sine_and_cosine_are_right_to_the_last_bit)
{
    const double true_radian = M_PI * PI_DENOMINATOR / PI_NUMERATOR;
    for (int i = 0; i < TRIALS; i++) {
        const int64_t raw = random_raw(30);
        const double angle = (double)raw / REAL_ONE * true_radian;
        real sine, cosine;
        real_sincos(from_raw(raw), &sine, &cosine);
        assert_true(fabs((double)sine.raw - sin(angle) * REAL_ONE) < 0.6);
        assert_true(fabs((double)cosine.raw - cos(angle) * REAL_ONE) < 0.6);
    }
}

TEST(quarter_turns_are_exact)
{
    static const int sines[] = {0, 1, 0, -1, 0};
    for (int quarter = 0; quarter < 4; quarter++) {
        const struct sincos turn = trig_sincos(trig_phase(12 * quarter, 48));
        assert_true(turn.sine == sines[quarter] * TRIG_ONE);
        assert_true(turn.cosine == sines[quarter + 1] * TRIG_ONE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_and_comparisons_are_exact),
        cmocka_unit_test(products_round_to_the_nearest_and_quotients_toward_zero),
        cmocka_unit_test(conversions_give_the_nearest),
        cmocka_unit_test(a_root_is_the_exact_one_rounded_down),
        cmocka_unit_test(sine_and_cosine_are_right_to_the_last_bit),
        cmocka_unit_test(quarter_turns_are_exact),
    };
    rng = rng_start(1, 0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
