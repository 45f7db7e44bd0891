// The topics, each with its area and how many papers are in it.
// $year and $venue keep to the papers of one year or venue; 0 and '' are all.
:param year => 0;
:param venue => '';
:param limit => 200;

MATCH (p:Paper)-[:IN_TOPIC]->(t:Topic)-[:PART_OF]->(a:Topic)
WHERE ($year = 0 OR p.year = $year) AND ($venue = '' OR toLower(p.venue) = toLower($venue))
WITH t, a, count(p) AS papers
ORDER BY papers DESC, t.name LIMIT $limit
RETURN t.name AS topic, a.name AS area, papers, t.id AS id;
