-- What became of CI jobs that failed.
SELECT 1;
