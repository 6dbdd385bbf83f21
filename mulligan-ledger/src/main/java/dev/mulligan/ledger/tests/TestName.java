package dev.mulligan.ledger.tests;

/**
 * A test, as its report names it.
 *
 * @param key the same in every report of this test
 * @param file its source file as far as that is known, or empty
 */
public record TestName(long key, String className, String name, String file) {
    /** For example "tests.test_cart > test_total". */
    public String title() {
        boolean repeats = className.isEmpty() || name.equals(className) || name.startsWith(className + " ");
        return repeats ? name : className + " > " + name;
    }
}
