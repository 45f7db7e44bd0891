// The papers of a topic or an area, each with its contribution.
// $name names a Topic.
// $year and $venue keep to the papers of one year or venue; 0 and '' are all.
:param name => 'Machine unlearning';
:param year => 0;
:param venue => '';
:param limit => 1000;

MATCH (asked:Topic)
WHERE asked.id = $name OR toLower(asked.name) = toLower($name)
MATCH (asked)<-[:PART_OF*0..1]-(:Topic)<-[r:IN_TOPIC]-(p:Paper)
WHERE ($year = 0 OR p.year = $year) AND ($venue = '' OR toLower(p.venue) = toLower($venue))
WITH p, max(r.confidence) AS confidence
ORDER BY confidence DESC, coalesce(p.year, 0) DESC, p.name, p.id LIMIT $limit
RETURN p.name AS paper, p.year AS year, p.venue AS venue, p.kind AS kind, p.id AS paper_id,
       p.contribution AS contribution, confidence;
