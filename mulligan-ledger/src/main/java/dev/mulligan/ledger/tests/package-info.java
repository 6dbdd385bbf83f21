/** Test results by commit, and the flakes that they prove. */
@NullMarked
package dev.mulligan.ledger.tests;

import org.jspecify.annotations.NullMarked;
