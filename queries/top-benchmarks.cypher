// The benchmarks that most papers test or train on.
// $year and $venue keep to the papers of one year or venue; 0 and '' are all.
:param year => 0;
:param venue => '';
:param limit => 20;

MATCH (p:Paper)-[:EVALUATES_ON|TRAINS_ON]->(e:Benchmark)
WHERE ($year = 0 OR p.year = $year) AND ($venue = '' OR toLower(p.venue) = toLower($venue))
WITH e, count(p) AS papers
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS benchmark, papers;
