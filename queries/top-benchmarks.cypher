// The benchmarks that most papers test or train on.
// $year keeps to the papers of one year; 0 is every year.
:param year => 0;
:param limit => 20;

MATCH (p:Paper)-[:EVALUATES_ON|TRAINS_ON]->(e:Benchmark)
WHERE $year = 0 OR p.year = $year
WITH e, count(p) AS papers
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS benchmark, papers;
