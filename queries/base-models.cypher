// The named models that the papers on a method or task run.
// $name names a Method or Task; its versions count too.
// The paper and the sentence are the latest example.
:param name => 'DPO';
:param limit => 20;

MATCH (asked:Entity)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF*0..]-(version:Entity)
MATCH (version)<-[:PROPOSES|USES|ADDRESSES]-(p:Paper)-[r]->(e:Model)
WHERE e.named AND (type(r) = 'USES'
  OR EXISTS { MATCH (version)-[run:APPLIED_TO]->(e) WHERE run.paper = p.id })
WITH e, p, r ORDER BY coalesce(p.year, 0) DESC, r.confidence DESC, p.id
WITH e, count(DISTINCT p) AS papers, collect(p)[0] AS p, collect(r.evidence)[0] AS evidence
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS model, papers, p.name AS paper, p.year AS year, p.id AS paper_id, evidence;
