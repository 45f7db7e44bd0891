// The tasks that most papers work on.
// $year keeps to the papers of one year; 0 is every year.
:param year => 0;
:param limit => 20;

MATCH (p:Paper)-[:ADDRESSES]->(e:Task)
WHERE $year = 0 OR p.year = $year
WITH e, count(p) AS papers
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS task, papers;
