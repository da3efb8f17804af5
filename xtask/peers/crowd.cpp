// DetourCrowd's side of `cargo xtask bench crowd`, whose source describes the input and output.
// usage: crowd fastest|finest
#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define REQUIRE(condition) \
  if (!(condition)) std::fprintf(stderr, "failed: %s\n", #condition), std::exit(1)

using Point = std::array<float, 3>;

// Recast's usual settings are in metres.
constexpr float UNITS_PER_METRE = 10;

static float readNumber() {
  float number;
  REQUIRE(std::scanf("%f", &number) == 1);
  return number;
}

static std::vector<Point> readPoints() {
  std::vector<Point> points;
  for (float x, y; std::scanf("%f %f", &x, &y) == 2;)
    points.push_back({x / UNITS_PER_METRE, 0, y / UNITS_PER_METRE});
  return points;
}

// Each street is a pair of opposite corners.
static dtNavMesh* buildNavMesh(const Point* streets, int count, float radius) {
  std::vector<float> vertices;
  std::vector<int> triangles;
  for (int street = 0; street < count; street++) {
    const Point &a = streets[2 * street], &b = streets[2 * street + 1];
    const int first = 4 * street;
    vertices.insert(vertices.end(), {a[0], 0, a[2], a[0], 0, b[2], b[0], 0, b[2], b[0], 0, a[2]});
    triangles.insert(triangles.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }
  dtNavMeshCreateParams params = {};
  rcCalcBounds(vertices.data(), 4 * count, params.bmin, params.bmax);
  params.bmin[1] = -1, params.bmax[1] = 3;
  // Cells of one radius, so that eroding by one cell leaves the same ground as Oneiro's.
  params.cs = radius, params.ch = 0.2f;

  rcContext context(false);
  int width, height;
  rcCalcGridSize(params.bmin, params.bmax, params.cs, &width, &height);
  const std::vector<unsigned char> areas(2 * count, RC_WALKABLE_AREA);
  auto& field = *rcAllocHeightfield();
  auto& compact = *rcAllocCompactHeightfield();
  auto& contours = *rcAllocContourSet();
  auto& mesh = *rcAllocPolyMesh();
  REQUIRE(rcCreateHeightfield(&context, field, width, height, params.bmin, params.bmax, params.cs,
                              params.ch));
  REQUIRE(rcRasterizeTriangles(&context, vertices.data(), 4 * count, triangles.data(), areas.data(),
                               2 * count, field, 4));
  REQUIRE(rcBuildCompactHeightfield(&context, 10, 4, field, compact));
  REQUIRE(rcErodeWalkableArea(&context, 1, compact));
  REQUIRE(rcBuildDistanceField(&context, compact));
  REQUIRE(rcBuildRegions(&context, compact, 0, 64, 400));
  REQUIRE(rcBuildContours(&context, compact, 1.3f, 0, contours));
  REQUIRE(rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, mesh));
  for (int polygon = 0; polygon < mesh.npolys; polygon++) mesh.flags[polygon] = 1;

  params.verts = mesh.verts, params.vertCount = mesh.nverts;
  params.polys = mesh.polys, params.polyCount = mesh.npolys, params.nvp = mesh.nvp;
  params.polyAreas = mesh.areas, params.polyFlags = mesh.flags;
  params.walkableHeight = 2, params.walkableRadius = radius, params.walkableClimb = 0.9f;
  params.buildBvTree = true;
  dtVcopy(params.bmin, mesh.bmin), dtVcopy(params.bmax, mesh.bmax);
  unsigned char* data;
  int size;
  REQUIRE(dtCreateNavMeshData(&params, &data, &size));
  dtNavMesh* navMesh = dtAllocNavMesh();
  REQUIRE(dtStatusSucceed(navMesh->init(data, size, DT_TILE_FREE_DATA)));
  return navMesh;
}

// The finest is the highest quality of RecastDemo's crowd tool. The fastest is its lowest, looking
// a third as far and never improving a path.
static dtCrowdAgentParams configure(dtCrowd& crowd, bool finest, float radius, float speed) {
  dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
  avoidance.velBias = 0.5f;
  avoidance.adaptiveDivs = finest ? 7 : 5;
  avoidance.adaptiveRings = finest ? 3 : 2;
  avoidance.adaptiveDepth = finest ? 3 : 1;
  crowd.setObstacleAvoidanceParams(0, &avoidance);

  dtCrowdAgentParams agent = {};
  agent.radius = radius, agent.height = 2;
  agent.maxSpeed = speed, agent.maxAcceleration = 8;
  agent.collisionQueryRange = (finest ? 12 : 4) * radius;
  agent.pathOptimizationRange = 30 * radius;
  agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_ANTICIPATE_TURNS;
  if (finest) agent.updateFlags |= DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
  return agent;
}

// The crowd's own queue plans only a little in each update, which would leave most of the walkers
// waiting. This plans the whole way at once.
static void send(dtCrowd& crowd, const dtNavMeshQuery& query, int walker, const Point& goal) {
  constexpr int LONGEST = 255;
  dtCrowdAgent& agent = *crowd.getEditableAgent(walker);
  dtPolyRef last, path[LONGEST];
  float end[3];
  int length = 0;
  query.findNearestPoly(goal.data(), crowd.getQueryExtents(), crowd.getFilter(0), &last, end);
  REQUIRE(crowd.requestMoveTarget(walker, last, end));
  query.findPath(agent.corridor.getFirstPoly(), last, agent.npos, end, crowd.getFilter(0), path,
                 &length, LONGEST);
  REQUIRE(length > 0 && path[length - 1] == last);
  agent.corridor.setCorridor(end, path, length);
  agent.boundary.reset();
  agent.partial = false;
  agent.targetState = DT_CROWDAGENT_TARGET_VALID;
}

int main(int argc, char** argv) {
  REQUIRE(argc == 2);
  const int updates = readNumber(), reportEvery = readNumber();
  const int walkers = readNumber(), streets = readNumber();
  const float radius = readNumber() / UNITS_PER_METRE, speed = readNumber() / UNITS_PER_METRE;
  const float reach = readNumber() / UNITS_PER_METRE;
  const std::vector<Point> points = readPoints();
  const Point* starts = &points[2 * streets];
  const std::vector<Point> goals(starts + walkers, points.data() + points.size());

  dtNavMesh* navMesh = buildNavMesh(points.data(), streets, radius);
  dtNavMeshQuery query;
  dtCrowd crowd;
  REQUIRE(dtStatusSucceed(query.init(navMesh, 8192)) && crowd.init(walkers, radius, navMesh));
  const auto agent = configure(crowd, std::strcmp(argv[1], "finest") == 0, radius, speed);

  std::vector<int> trips(walkers);
  const auto goal = [&](int walker) -> const Point& {
    return goals[(trips[walker] * walkers + walker) % goals.size()];
  };
  for (int walker = 0; walker < walkers; walker++) {
    REQUIRE(crowd.addAgent(starts[walker].data(), &agent) == walker);
    send(crowd, query, walker, goal(walker));
  }
  for (int update = 1; update <= updates; update++) {
    crowd.update(0.05f, nullptr);
    for (int walker = 0; walker < walkers; walker++) {
      const float* at = crowd.getAgent(walker)->npos;
      if (dtVdist2DSqr(at, goal(walker).data()) < reach * reach) {
        trips[walker]++;
        send(crowd, query, walker, goal(walker));
      }
      if (update % reportEvery == 0)
        std::printf("%d %d %d\n", int(at[0] * 1000), int(at[2] * 1000), trips[walker]);
    }
  }
}
