// The papers nearest to one paper: those that share its entities, the rare ones counting most.
// $paper names a Paper: by its id, its title or what it proposes.
// An entity weighs ln(1 + all papers / the papers that name it).
:param paper => 'AlphaEdit';
:param limit => 10;

MATCH (any_paper:Paper)
WITH count(any_paper) AS all_papers
MATCH (asked:Paper)
WHERE asked.id = $paper OR toLower(asked.name) CONTAINS toLower($paper)
WITH all_papers, asked ORDER BY asked.id = $paper DESC, asked.id LIMIT 1
MATCH (asked)-->(e:Entity)<--(p:Paper)
WHERE p <> asked
WITH p, e, log(1 + 1.0 * all_papers / e.papers) AS weight
ORDER BY e.papers, e.name
WITH p, round(100 * sum(weight)) / 100 AS score, collect(e.name) AS shared
ORDER BY score DESC, p.name, p.id LIMIT $limit
RETURN p.name AS paper, p.year AS year, p.id AS paper_id, score, shared;
