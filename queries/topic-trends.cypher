// The topics that rose or fell most between two years, as a share of each year's papers.
// $rising is true for what rose, false for what fell.
// $venue keeps to the papers of one venue; '' is all.
:param from_year => 2024;
:param to_year => 2025;
:param rising => true;
:param venue => '';
:param limit => 20;

MATCH (p:Paper)
WHERE $venue = '' OR toLower(p.venue) = toLower($venue)
WITH sum(CASE WHEN p.year = $from_year THEN 1 ELSE 0 END) AS all_before,
     sum(CASE WHEN p.year = $to_year THEN 1 ELSE 0 END) AS all_after
WHERE all_before > 0 AND all_after > 0
MATCH (p:Paper)-[:IN_TOPIC]->(t:Topic)-[:PART_OF]->(a:Topic)
WHERE p.year IN [$from_year, $to_year] AND ($venue = '' OR toLower(p.venue) = toLower($venue))
WITH t, a, all_before, all_after,
     sum(CASE WHEN p.year = $from_year THEN 1 ELSE 0 END) AS papers_before,
     sum(CASE WHEN p.year = $to_year THEN 1 ELSE 0 END) AS papers_after
WITH t, a, all_before, all_after, papers_before, papers_after,
     papers_after * all_before - papers_before * all_after AS shift
WHERE ($rising AND shift > 0) OR (NOT $rising AND shift < 0)
WITH t, a, all_before, all_after, papers_before, papers_after
ORDER BY abs(shift) DESC, t.name LIMIT $limit
RETURN t.name AS topic, a.name AS area, papers_before, papers_after,
       round(10000.0 * papers_before / all_before) / 100 AS percent_before,
       round(10000.0 * papers_after / all_after) / 100 AS percent_after, t.id AS id;
