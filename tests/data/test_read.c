#include "data/id_lists.h"
#include "data/read.h"
#include "support/support.h"

static Reviews *read_csv(const char *contents, const fire_options *options)
{
    g_autofree char *path = scratch_file("reviews.csv", contents);
    g_autoptr(fire_error) err = NULL;
    Reviews *reviews = reviews_read((const char *[]){path, NULL}, options, NULL, &err);
    assert_ok(err);
    return reviews;
}

static void assert_texts(const Reviews *reviews, const char *wanted)
{
    g_autoptr(GString) texts = g_string_new(NULL);
    for (size_t r = 0; r < reviews->count; r++)
        g_string_append_printf(texts, "%s%s", r ? "|" : "", reviews->rows[r].text);
    assert_string_equal(texts->str, wanted);
}

TEST(a_title_joins_the_text_unless_it_repeats_it_or_the_rating)
{
    g_autoptr(Reviews) reviews = read_csv("item,rating,title,text\n"
                                          "a,5,Good,Not good at first\n"
                                          "a,5,The zip runs smo...,The zip runs smoothly\n"
                                          "a,5,… runs well …,It runs well here\n"
                                          "a,5,Five Stars,Fine\n"
                                          "a,5,Only a title,\n"
                                          "a,5,,\n",
                                          NULL);
    assert_texts(
        reviews,
        "Good\nNot good at first|The zip runs smoothly|It runs well here|Fine|Only a title|");
}

TEST(pros_and_cons_keep_their_place_in_the_text)
{
    g_autoptr(Reviews) reviews = read_csv("item,rating,title,pros,cons\n"
                                          "a,4,Fine,the view,the bathtub\n"
                                          "a,2,Poor,No Positive,the bathtub\n"
                                          "a,5,,the view,Nothing!\n",
                                          NULL);
    assert_texts(reviews, "Fine\nthe view\nthe bathtub|Poor\nthe bathtub|the view");
    static const uint32_t starts[][2] = {{5, 14}, {5, 5}, {0, 8}};
    for (size_t r = 0; r < reviews->count; r++) {
        assert_int_equal(reviews->rows[r].pros, starts[r][0]);
        assert_int_equal(reviews->rows[r].cons, starts[r][1]);
    }
}

TEST(of_a_users_reviews_of_an_item_the_latest_is_kept)
{
    g_autoptr(Reviews) reviews = read_csv("user,item,rating,date,text\n"
                                          "u,a,5,01/03/2024,March\n"
                                          "u,a,1,02/01/2024,January\n"
                                          "u,b,1,25/01/2024,other item\n"
                                          "v,a,1,,above\n"
                                          "v,a,1,,below\n"
                                          "Anonymous,a,1,,one\n"
                                          "Anonymous,a,1,,another\n",
                                          NULL);
    assert_texts(reviews, "March|other item|below|one|another");
    assert_int_equal(reviews->rows[0].time, 1709251200);
}

TEST(where_takes_any_value_of_a_column_and_needs_every_column)
{
    g_autoptr(fire_options) options =
        options_of("where", "Status=ok", "where", "status=new", "where", "lang=en", NULL);
    g_autoptr(Reviews) reviews = read_csv(
        "item,rating,text,status,lang\na,5,one,OK,en\na,5,two,spam,en\na,5,three,new,en\na,5,four,ok,de\n",
        options);
    assert_texts(reviews, "one|three");
}

TEST(a_split_column_gives_each_row_its_part)
{
    g_autoptr(Reviews) reviews =
        read_csv("item,rating,text,split\na,5,x,Train\na,5,x,dev\na,5,x,test\n", NULL);
    assert_int_equal(reviews->rows[0].given_part, PART_TRAIN);
    assert_int_equal(reviews->rows[1].given_part, PART_VALIDATION);
    assert_int_equal(reviews->rows[2].given_part, PART_TEST);
}

static Reviews *posted(const char *text, fire_error **err)
{
    g_autoptr(json_t) array = json_loads(text, 0, NULL);
    return reviews_from_json(array, err);
}

TEST(a_posted_review_is_cleaned_like_one_in_a_file)
{
    g_autoptr(Reviews) reviews =
        posted("[{\"user\": \"shopper05@example.com\", \"item\": 7, \"rating\": 4.5,"
               " \"text\": \"a<br>b\", \"time\": \"2024-03-01\"}]",
               NULL);
    assert_texts(reviews, "a\nb");
    assert_string_equal(string_table_text(reviews->users, 0), "user-b0e4c4c20544052d");
    assert_string_equal(string_table_text(reviews->items, 0), "7");
    assert_int_equal(reviews->rows[0].time, 1709251200);
}

TEST(a_bad_posted_review_is_refused_by_its_position)
{
    static const char *const cases[][2] = {
        {"7", "review 2: expected an object"},
        {"{\"rating\": 4}", "review 2: \"item\" is missing"},
        {"{\"item\": \" \", \"rating\": 4}", "review 2: the item is empty"},
        {"{\"item\": \"a\", \"rating\": 7}", "review 2: rating is 7, expected 1 to 5"},
        {"{\"item\": \"a\", \"rating\": \"4\"}", "review 2: \"rating\" must be a number"},
        {"{\"item\": \"a\", \"rating\": 4, \"text\": []}", "review 2: \"text\" must be a string"},
        {"{\"item\": \"a\", \"rating\": 4, \"time\": \"1/2/2024\"}",
         "review 2: time is \"1/2/2024\""},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autofree char *text =
            g_strdup_printf("[{\"item\": \"a\", \"rating\": 1}, %s]", cases[c][0]);
        g_autoptr(fire_error) err = NULL;
        assert_null(posted(text, &err));
        assert_failure(err, FIRE_BAD_INPUT, cases[c][1]);
    }
}

static GStrv items_in(const char *contents, fire_error **err)
{
    g_autofree char *path = scratch_file("items.txt", contents);
    return items_read(path, NULL, err);
}

TEST(a_list_of_items_needs_no_header_and_no_second_row)
{
    static const char *const cases[][2] = {
        {"007", "007"},
        {"item\n007\n", "007"},
        {"\xEF\xBB\xBF"
         "a\r\n\r\n b \r\na\r\n",
         "a|b"},
        {"a,\nb,\n,\n", "a|b"},
        {"a\nbook\nb\n", "a|book|b"},
        {"Sale\n\nProduct ID;Price\na;1\n", "a"},
        {"id\nBar, Grill\n", "Bar, Grill"},
        {"[\"a\", \"b\"]", "a|b"},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(fire_error) err = NULL;
        g_auto(GStrv) items = items_in(cases[c][0], &err);
        assert_ok(err);
        g_autofree char *joined = g_strjoinv("|", items);
        assert_string_equal(joined, cases[c][1]);
    }
}

TEST(a_list_that_could_be_misread_is_refused)
{
    static const char *const cases[][2] = {
        {"u1,h1\nu2,h2\n", "items.txt:1: there are several columns"},
        {"user\nu1\n", "no item column among \"user\""},
        {"user,item\nu1,h1\nu2,\n", "items.txt:3: the item is empty"},
        {"item\n", "no items"},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(fire_error) err = NULL;
        assert_null(items_in(cases[c][0], &err));
        assert_failure(err, FIRE_BAD_INPUT, cases[c][1]);
    }
}

TEST(pairs_come_in_order_and_may_lack_a_user)
{
    g_autofree char *path = scratch_file("pairs.csv", "Item ID,User\nh1,u1\nh2,\n");
    g_autoptr(Pairs) pairs = pairs_open(path, NULL, NULL);
    const char *user, *item;
    assert_true(pairs_next(pairs, &user, &item, NULL));
    assert_string_equal(user, "u1");
    assert_string_equal(item, "h1");
    assert_true(pairs_next(pairs, &user, &item, NULL));
    assert_null(user);
    assert_string_equal(item, "h2");
    assert_false(pairs_next(pairs, &user, &item, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_title_joins_the_text_unless_it_repeats_it_or_the_rating),
        cmocka_unit_test(pros_and_cons_keep_their_place_in_the_text),
        cmocka_unit_test(of_a_users_reviews_of_an_item_the_latest_is_kept),
        cmocka_unit_test(where_takes_any_value_of_a_column_and_needs_every_column),
        cmocka_unit_test(a_split_column_gives_each_row_its_part),
        cmocka_unit_test(a_posted_review_is_cleaned_like_one_in_a_file),
        cmocka_unit_test(a_bad_posted_review_is_refused_by_its_position),
        cmocka_unit_test(a_list_of_items_needs_no_header_and_no_second_row),
        cmocka_unit_test(a_list_that_could_be_misread_is_refused),
        cmocka_unit_test(pairs_come_in_order_and_may_lack_a_user),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
