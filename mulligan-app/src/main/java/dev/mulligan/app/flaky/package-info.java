/** Flaky tests, from JUnit reports. */
@NullMarked
package dev.mulligan.app.flaky;

import org.jspecify.annotations.NullMarked;
