// The benchmarks that papers introduce, and how many other papers already use each.
// $year and $venue keep to the papers of one year or venue; 0 and '' are all.
:param year => 0;
:param venue => '';
:param limit => 50;

MATCH (p:Paper)-[r:PROPOSES]->(b:Benchmark)
WHERE ($year = 0 OR p.year = $year) AND ($venue = '' OR toLower(p.venue) = toLower($venue))
OPTIONAL MATCH (b)<-[:EVALUATES_ON|TRAINS_ON]-(user:Paper)
WITH b, p, r, count(user) AS used_by
ORDER BY used_by DESC, r.confidence DESC, coalesce(p.year, 0) DESC, b.name, p.id, b.id LIMIT $limit
RETURN b.name AS benchmark, used_by,
       p.name AS paper, p.year AS year, p.id AS paper_id, r.evidence AS evidence,
       r.confidence AS confidence;
