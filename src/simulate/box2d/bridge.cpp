#include "simulate/box2d/bridge.h"

#include <box2d/box2d.h>
#include <optional>
#include <vector>

namespace
{

// Box2D is tuned for bodies of about a metre.
constexpr double PIXELS_PER_METRE = 11;
constexpr int VELOCITY_ITERATIONS = 8, POSITION_ITERATIONS = 3;

float to_metres(double pixels)
{
    return static_cast<float>(pixels / PIXELS_PER_METRE);
}

b2Vec2 to_metres(box2d_vec pixels)
{
    return {to_metres(pixels.x), to_metres(pixels.y)};
}

box2d_vec to_pixels(b2Vec2 metres)
{
    return {metres.x * PIXELS_PER_METRE, metres.y * PIXELS_PER_METRE};
}

int number_of(b2Fixture *fixture)
{
    return static_cast<int>(fixture->GetUserData().pointer);
}

struct member {
    b2Body *body;
    box2d_material material;
    bool listed;
};

} // namespace

struct box2d_world final : b2ContactListener {
    std::optional<b2World> world;
    b2Body *ground = nullptr;
    std::vector<member> members;
    box2d_setup setup{};

    void attach(b2Body *owner, const b2Shape &shape, int number,
                const box2d_material &material) const
    {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.friction = static_cast<float>(material.friction);
        fixture.restitution = static_cast<float>(material.restitution);
        fixture.restitutionThreshold = to_metres(setup.least_impact);
        fixture.userData.pointer = static_cast<uintptr_t>(number);
        owner->CreateFixture(&fixture);
    }

    void attach_part(int body, const b2Shape &shape) const
    {
        attach(members[body].body, shape, body, members[body].material);
    }

    void PreSolve(b2Contact *contact, const b2Manifold *) override
    {
        const bool own_is_b = contact->GetFixtureB()->GetBody() != ground;
        b2Fixture *own = own_is_b ? contact->GetFixtureB() : contact->GetFixtureA();
        b2Fixture *other = own_is_b ? contact->GetFixtureA() : contact->GetFixtureB();
        const bool is_block = other->GetBody() == ground;
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        const b2Vec2 normal = own_is_b ? manifold.normal : -manifold.normal;
        bool counts = false;
        for (int i = 0; i < contact->GetManifold()->pointCount; i++) {
            const b2Vec2 point = manifold.points[i];
            if (is_block && setup.is_seam(setup.context, number_of(other), to_pixels(point),
                                          {normal.x, normal.y}))
                continue;
            counts = true;
            const b2Vec2 velocity = own->GetBody()->GetLinearVelocityFromWorldPoint(point) -
                                    other->GetBody()->GetLinearVelocityFromWorldPoint(point);
            setup.approaches(setup.context, number_of(own),
                             is_block ? BOX2D_BLOCK : number_of(other),
                             -b2Dot(velocity, normal) * PIXELS_PER_METRE);
        }
        contact->SetEnabled(counts);
        // A block has the material of whatever hits it.
        if (is_block)
            contact->SetFriction(b2MixFriction(own->GetFriction(), own->GetFriction()));
    }

    void PostSolve(b2Contact *contact, const b2ContactImpulse *impulse) override
    {
        for (int i = 0; i < impulse->count; i++)
            for (b2Fixture *fixture : {contact->GetFixtureA(), contact->GetFixtureB()})
                if (impulse->normalImpulses[i] > 0 && fixture->GetBody() != ground)
                    setup.pushed(setup.context, number_of(fixture));
    }

    void enable_only(const int *bodies, int count)
    {
        for (int i = 0; i < count; i++)
            members[bodies[i]].listed = true;
        for (member &each : members) {
            if (each.body)
                each.body->SetEnabled(each.listed);
            each.listed = false;
        }
    }
};

box2d_world *box2d_new(void)
{
    return new box2d_world;
}

void box2d_free(box2d_world *world)
{
    delete world;
}

void box2d_reset(box2d_world *world, const box2d_setup *setup)
{
    const b2BodyDef definition;
    world->setup = *setup;
    world->members.clear();
    world->world.emplace(b2Vec2_zero);
    world->world->SetAllowSleeping(false);
    world->world->SetContactListener(world);
    world->ground = world->world->CreateBody(&definition);
}

void box2d_add_body(box2d_world *world, int body, const box2d_material *material,
                    const box2d_motion *motion)
{
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.bullet = world->setup.several;
    definition.position = to_metres(motion->position);
    definition.angle = static_cast<float>(motion->angle);
    if (world->members.size() <= static_cast<size_t>(body))
        world->members.resize(body + 1);
    world->members[body] = {world->world->CreateBody(&definition), *material, false};
    const b2MassData mass = {static_cast<float>(material->mass), b2Vec2_zero,
                             to_metres(to_metres(material->inertia * material->mass))};
    world->members[body].body->SetMassData(&mass);
}

void box2d_add_circle(box2d_world *world, int body, double radius)
{
    b2CircleShape circle;
    circle.m_radius = to_metres(radius);
    world->attach_part(body, circle);
}

// Not by b2PolygonShape::Set, which stops the program at a sliver.
void box2d_add_polygon(box2d_world *world, int body, const box2d_vec *corners,
                       const box2d_vec *normals, int count)
{
    b2PolygonShape polygon;
    polygon.m_count = count;
    for (int i = 0; i < count; i++) {
        polygon.m_vertices[i] = to_metres(corners[i]);
        polygon.m_normals[i].Set(static_cast<float>(normals[i].x),
                                 static_cast<float>(normals[i].y));
        polygon.m_centroid += 1.0f / static_cast<float>(count) * polygon.m_vertices[i];
    }
    world->attach_part(body, polygon);
}

void box2d_add_block(box2d_world *world, int block, box2d_vec top_left, box2d_vec bottom_right)
{
    const b2Vec2 from = to_metres(top_left), half = 0.5f * (to_metres(bottom_right) - from);
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y, from + half, 0);
    world->attach(world->ground, shape, block, {});
}

void box2d_step(box2d_world *world, double time, const int *bodies, box2d_motion *motions,
                int count)
{
    for (int i = 0; i < count; i++) {
        b2Body *body = world->members[bodies[i]].body;
        body->SetTransform(to_metres(motions[i].position), static_cast<float>(motions[i].angle));
        body->SetLinearVelocity(to_metres(motions[i].velocity));
        body->SetAngularVelocity(static_cast<float>(motions[i].spin));
    }
    world->enable_only(bodies, count);
    world->world->Step(static_cast<float>(time), VELOCITY_ITERATIONS, POSITION_ITERATIONS);
    for (int i = 0; i < count; i++) {
        const b2Body *body = world->members[bodies[i]].body;
        motions[i] = {to_pixels(body->GetPosition()), to_pixels(body->GetLinearVelocity()),
                      body->GetAngle(), body->GetAngularVelocity()};
    }
}
