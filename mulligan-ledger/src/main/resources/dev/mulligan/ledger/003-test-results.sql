-- Test results, by commit.
SELECT 1;
