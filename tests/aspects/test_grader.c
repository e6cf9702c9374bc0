#include "support/support.h"

#include "aspects/excerpts/grader.h"

/* Either of the two best grades counts as specific. */
static Grade likeliest(const char *passage)
{
    Grades grades = grade_passage(passage, strlen(passage));
    grades.chance[GRADE_SPECIFIC] += grades.chance[GRADE_EXCELLENT];
    Grade best = GRADE_UNFIT;
    for (Grade grade = 0; grade < GRADES; grade++)
        best = grades.chance[grade] > grades.chance[best] ? grade : best;
    return best;
}

TEST(praise_with_a_detail_is_specific_in_any_trade)
{
    assert_int_equal(likeliest("The magnetic lid stays shut in my backpack"), GRADE_SPECIFIC);
    assert_int_equal(likeliest("The roof terrace has a lovely view of the harbour"),
                     GRADE_SPECIFIC);
    assert_int_equal(likeliest("The lamb dumplings were juicy and full of cumin"), GRADE_SPECIFIC);
}

TEST(praise_that_fits_anything_is_generic)
{
    assert_int_equal(likeliest("Great product at a very good price"), GRADE_GENERIC);
    assert_int_equal(likeliest("The staff were very friendly and helpful"), GRADE_GENERIC);
}

TEST(a_story_a_fragment_or_a_slip_is_unfit)
{
    assert_int_equal(likeliest("I bought this for my nephew last spring"), GRADE_UNFIT);
    assert_int_equal(likeliest("The magnetic lid stays shut in the"), GRADE_UNFIT);
    assert_int_equal(likeliest("The roof terrace have a a lovely view"), GRADE_UNFIT);
}

TEST(a_complaint_is_no_praise)
{
    assert_int_equal(likeliest("The hinge snapped after two weeks"), GRADE_COMPLAINT);
}

TEST(the_chances_of_any_text_add_up_to_one)
{
    g_autofree char *endless = g_strnfill(5000, ',');
    for (const char **text = (const char *[]){"", "très bon", endless, NULL}; *text; text++) {
        Grades grades = grade_passage(*text, strlen(*text));
        float sum = 0;
        for (Grade grade = 0; grade < GRADES; grade++)
            sum += grades.chance[grade];
        assert_float_equal(sum, 1, 1e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(praise_with_a_detail_is_specific_in_any_trade),
        cmocka_unit_test(praise_that_fits_anything_is_generic),
        cmocka_unit_test(a_story_a_fragment_or_a_slip_is_unfit),
        cmocka_unit_test(a_complaint_is_no_praise),
        cmocka_unit_test(the_chances_of_any_text_add_up_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
